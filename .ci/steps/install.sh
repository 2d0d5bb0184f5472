# Both ways to install give a program that works from any folder.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# What is tested is that no file is missing, so the quickest build will do.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target} CARGO_PROFILE_DEV_OPT_LEVEL=0

cargo install --quiet --locked --debug --git "file://$PWD" --root "$scratch/from-git"
cargo package --quiet --locked --no-verify --allow-dirty
tar -xzf "$CARGO_TARGET_DIR"/package/gliderlab-*.crate -C "$scratch"
cargo install --quiet --locked --debug --path "$scratch"/gliderlab-* --root "$scratch/from-package"

cd "$scratch"
for root in from-git from-package; do
    next=$(echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | "$root/bin/gliderlab" run - --out -)
    test "$next" = '[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]'
done

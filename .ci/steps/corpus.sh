# Checks a folder of other people's pattern files, which cannot be part of this repository. It holds .tar.xz archives,
# and expected.tsv with each file's population at generations 0 and 64.
# GLIDERLAB_CORPUS names it, and so does a folder ../shared. Once it is asked for, it must be there and whole.
if [ -z "${GLIDERLAB_CORPUS+set}" ] && [ ! -e ../shared ]; then
    echo "NOT CHECKED: no corpus was asked for"
    exit 0
fi
corpus=${GLIDERLAB_CORPUS-../shared/corpus}
if [ ! -f "$corpus/expected.tsv" ]; then
    echo "there is no corpus at '$corpus'"
    exit 1
fi

files=$(mktemp -d)
trap 'rm -rf "$files"' EXIT
for archive in "$corpus"/*.tar.xz; do
    tar -xf "$archive" -C "$files"
done

population() {
    local summary
    summary=$("${GLIDERLAB:-target/release/gliderlab}" run "$files/$1" --gens "$2" --json 2>&1 </dev/null) || true
    [[ $summary =~ \"population\":\ ?\"([0-9]+)\" ]] && echo "${BASH_REMATCH[1]}" || echo "$summary"
}

checked=0 wrong=0
while IFS=$'\t' read -r name at_start at_64; do
    found="$(population "$name" 0) $(population "$name" 64)"
    if [ "$found" != "$at_start $at_64" ]; then
        echo "$name: expected $at_start $at_64, found $found"
        wrong=$((wrong + 1))
    fi
    checked=$((checked + 1))
done < <(tail -n +2 "$corpus/expected.tsv")
echo "$checked files checked, $wrong wrong"
[ "$checked" -gt 0 ] && [ "$checked" -eq "$(find "$files" -type f | wc -l)" ] && [ "$wrong" -eq 0 ] || exit 1

python3 bench/corpus_identify.py "$files" "${GLIDERLAB:-target/release/gliderlab}"

# This gun's stream has period 14, and its cells are too many for a test.
if [ -f "$files/pseudoperiod14glidergun.rle" ]; then
    "${GLIDERLAB:-target/release/gliderlab}" identify "$files/pseudoperiod14glidergun.rle" --csv | grep ',gun,gun,,yl70_1_25_.*,B3/S23,70,'
fi

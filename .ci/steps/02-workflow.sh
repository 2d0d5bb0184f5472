# Checks the GitHub workflow, and the shell scripts in it and around it.
tools=$PWD/target/workflow-tools
if [ ! -x "$tools/bin/actionlint" ]; then
    micromamba create --quiet --yes --prefix "$tools" --override-channels --channel conda-forge actionlint=1.7 shellcheck=0.11
fi
PATH=$tools/bin:$PATH

actionlint
shellcheck packaging/*.sh
# The steps run with `set -e`, so a failed `cd` ends them.
shellcheck --shell bash --severity warning --exclude SC2164 --external-sources .ci/run .ci/lib.sh .ci/steps/*.sh

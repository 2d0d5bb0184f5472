# Checks the GitHub workflow, and the shell scripts in it and around it.
PATH=$PWD/target/workflow-tools/bin:$PATH

actionlint
shellcheck packaging/*.sh .ci/run
# The steps run with `set -e`, so a failed `cd` ends them.
shellcheck --shell bash --severity warning --exclude SC2164 .ci/steps/*.sh

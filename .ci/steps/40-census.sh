# A million soups leave the commonest objects in the shares that Catagolue found.
source .ci/lib.sh
install_packages python3
python3 bench/census.py shares

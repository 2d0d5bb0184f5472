# A million soups leave the commonest objects in the shares that Catagolue found.
python3 bench/census.py shares

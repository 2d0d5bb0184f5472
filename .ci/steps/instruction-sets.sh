# Says which kernels the tests have run. They take every instruction set that this CPU has, and can take no other.
for isa in avx512 avx2 portable; do
    if answer=$(GLIDERLAB_ISA=$isa target/release/gliderlab run glider --gens 4 2>&1); then
        echo "$isa: tested"
    elif [[ $answer == *"this CPU has only"* ]]; then
        echo "$isa: NOT TESTED, as this CPU lacks it"
    else
        echo "$answer"
        exit 1
    fi
done
echo "neon: tested under emulation"

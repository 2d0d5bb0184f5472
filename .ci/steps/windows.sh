# The command line, the server and the file formats on Windows: built with MinGW, and tested under Wine.
WINEPREFIX=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$WINEPREFIX"' EXIT
# The tests need no .NET, no browser and no menu entries, and a crash must not wait for a debugger.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winebrowser.exe,winedbg.exe,winemenubuilder.exe="
# In the C locale, Wine can name no file beyond ASCII.
export LC_ALL=C.UTF-8
wine wineboot --init
x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" .ci/process-prng.c

# Microsoft's linker gives a program a stack of 1 MiB, and MinGW's gives two.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="--deny warnings -C link-arg=-Wl,--stack,1048576"
# With random addresses, a process's heap now and then lies where Wine needs a fixed page, and the process cannot start.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="setarch --addr-no-randomize wine"
cargo test --locked --target x86_64-pc-windows-gnu --test suite -- cli:: command serve:: render:: formats:: stack::

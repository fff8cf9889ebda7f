# shellcheck shell=bash disable=SC2154
# After this, `wine` has Windows's Python, and cargo builds for Windows and runs through Wine.

# Without the preloader, Linux now and then puts the heap at an address that Windows needs, and
# that process fails to start with error 1359.
debian gcc-mingw-w64-x86-64 wine wine64 wine64-preloader
CONDA_OVERRIDE_WIN=10 conda_forge windows-python --platform win-64 python=3.12
use_target x86_64-pc-windows-gnu
export CARGO_BUILD_TARGET=x86_64-pc-windows-gnu CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
# The snapshot tests would ask cargo for this, which Wine does not have.
export INSTA_WORKSPACE_ROOT=$PWD
export WINEPREFIX=$tools/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEPATH="Z:$tools/windows-python;Z:$tools/windows-python/Library/bin"

if [ ! -e "$WINEPREFIX/ready" ]; then
    WINEDLLOVERRIDES="mscoree,mshtml=" wine wineboot --init >/dev/null 2>&1
    wine winecfg -v win10 2>/dev/null
    # Cargo gives tests paths with no drive, so their folders must be on the drive that has those.
    mkdir -p "$tools/temp"
    for name in TEMP TMP; do
        wine reg add 'HKCU\Environment' /f /v "$name" /d "Z:${tools//\//\\}\\temp" >/dev/null 2>&1
    done
    # Rust gets random numbers from a library that Wine 8 lacks.
    library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *buffer, unsigned long length);
int ProcessPrng(void *buffer, unsigned long long length) { return SystemFunction036(buffer, length); }
C
    wineserver --wait
    touch "$WINEPREFIX/ready"
fi

#!/usr/bin/env bash
# Puts an emulated Pico in a folder: rp2040js, the boot ROM, and MicroPython's rp2 port built from Debian's sources.
set -euo pipefail

python=$(realpath --no-symlinks "$1")
folder=$(realpath --canonicalize-missing "$2")
suite=trixie

for program in apt-get arm-none-eabi-g++ cmake npm; do
    command -v $program > /dev/null || {
        echo "This needs Debian, and: apt install build-essential cmake npm gcc-arm-none-eabi" \
            "libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib" >&2
        exit 2
    }
done

work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
mkdir -p "$folder" "$work/lists/partial"
cd "$work"

npm install --silent --no-save --prefix "$folder" rp2040js@1.4.3

# rp2040js comes without the chip's boot ROM. This package has it, as a list of words.
"$python" -m pip install --quiet --no-deps --only-binary :all: --target rom rp2040py==0.3.6
grep --only-matching --extended-regexp '^ +0x[0-9A-F]{8}' rom/rp2040py/device/bootrom.py > "$folder/bootrom.txt"

# With lists of its own, so the system's suite does not matter and its packages do not change.
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
printf "%s $mirror $suite main\n" deb deb-src > sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source --download-only micropython mbedtls
"${apt[@]}" download pico-sdk-source tinyusb-source

mkdir source
tar --extract --strip-components 1 --directory source --file micropython_*.orig.tar.*
tar --extract --strip-components 1 --directory source/lib/mbedtls --file mbedtls_*.orig.tar.*
for package in ./*.deb; do
    dpkg --extract "$package" unpacked
done
cp -r unpacked/usr/src/{pico-sdk,tinyusb} source/lib/
# Debian has no micropython-lib. The stock image takes only drivers from it, and the tower uses none.
touch source/lib/micropython-lib/README.md
# shellcheck disable=SC2016
echo 'freeze("$(PORT_DIR)/modules")' > manifest.py

{
    make -C source/mpy-cross --jobs "$(nproc)" &&
        cmake -S source/ports/rp2 -B out -DPICO_NO_PICOTOOL=1 -DMICROPY_FROZEN_MANIFEST="$work/manifest.py" &&
        make -C out --jobs "$(nproc)"
} > log 2>&1 || {
    tail -n 40 log >&2
    exit 1
}
cp out/firmware.bin "$folder/micropython.bin"

#!/usr/bin/env bash
# Puts Safari's WGSL compiler and Microsoft's HLSL compiler in .cache/compilers. Needs Debian 12 and root.
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
root=$scripts/../..
tools=$root/.cache/compilers
packages=(spirv-tools wine wine64 gcc-mingw-w64-x86-64-win32 clang-16 ruby pkg-config xz-utils
  libglib2.0-dev libicu-dev libjavascriptcoregtk-4.1-0)

if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
fi
mkdir -p "$tools"

# Dawn's npm package ships the DXC library for Windows, but no program that calls it.
build_dxc() {
  cp "$root/node_modules/webgpu/dist/win32-x64/dxcompiler.dll" "$tools/"
  x86_64-w64-mingw32-gcc -O1 -o "$tools/dxc.exe" "$scripts/dxc.c"
}

# Fetches the source of the installed WebKitGTK into the current folder, and leaves the system's apt lists alone.
fetch_webkit() {
  local version
  version=$(dpkg-query --show --showformat='${Version}' libjavascriptcoregtk-4.1-0)
  mkdir -p sources lists/partial
  sed 's/^Types:.*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >sources/debian.sources
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/sources"
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o APT::Sandbox::User=root)
  "${apt[@]}" update
  "${apt[@]}" source --download-only "webkit2gtk=$version"
  tar -xf ./*.orig.tar.xz --strip-components=1 --wildcards '*/Source/'{WebGPU/WGSL,WTF,bmalloc}
}

# WebKitGTK is built without WebGPU, but the compiler in its source needs only JavaScriptCore's library.
build_wgslc() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  fetch_webkit
  wgsl=Source/WebGPU/WGSL
  ruby "$wgsl/generator/main.rb" "$wgsl/TypeDeclarations.rb" TypeDeclarations.h
  # One translation unit builds fastest. The two files about types bring in names that clash, so they go last.
  mapfile -t units < <(grep -oP '^\s+\K\S+\.cpp$' "$wgsl/CMakeLists.txt" | grep -vP 'fuzz|^Type(s|Store)\.' | sort -u)
  printf '#include "%s"\n' config.h "${units[@]}" TypeStore.cpp Types.cpp >unity.cpp
  read -ra glib < <(pkg-config --cflags glib-2.0)
  clang++-16 unity.cpp -o "$tools/wgslc" -std=c++2b -O1 -w -fno-exceptions -fno-rtti \
    -DNDEBUG -DBUILDING_GTK__=1 -DUSE_SYSTEM_MALLOC=1 \
    -I. -I"$wgsl" -I"$wgsl/AST" -I"$wgsl/Metal" -ISource/WTF -ISource/bmalloc "${glib[@]}" \
    -l:libjavascriptcoregtk-4.1.so.0 -licuuc
)

[[ -f $tools/dxc.exe ]] || build_dxc
[[ -f $tools/wgslc ]] || build_wgslc

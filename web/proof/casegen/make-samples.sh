#!/bin/sh
# Writes the binary files in samples/: grey pixels, silence, a square glyph and an empty module.
# Needs Debian's ffmpeg, python3-fonttools and python3-brotli.
set -eu
cd "$(dirname "$0")/samples"

encode() {
	source=$1 length=$2 name=$3
	shift 3
	ffmpeg -v error -y -f lavfi -i "$source" -t "$length" -fflags +bitexact -flags +bitexact "$@" "$name"
}
picture() { encode color=gray:16x16:r=10 0.1 "$@"; }
video() { encode color=gray:16x16:r=10 0.3 "$@"; }
sound() { encode anullsrc=r=8000:cl=mono 0.3 "$@"; }

for format in png gif jpg bmp ico webp avif; do picture "image.$format"; done
sound media.wav -c:a pcm_u8
sound media.mp3
sound media.bare.mp3 -ar 44100 -b:a 32k -id3v2_version 0 -write_xing 0
sound media.ogg -c:a libopus
sound media.flac -metadata_header_padding 0
sound media.aac -ar 44100
sound media.m4a -ar 44100 -movflags +faststart
video media.webm -c:v libvpx
video media.mp4 -c:v libvpx-vp9 -movflags +faststart
printf '\0asm\1\0\0\0' >wasm.wasm

/usr/bin/python3 - <<'PYTHON'
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

pen = TTGlyphPen(None)
pen.moveTo((0, 0))
for point in (0, 500), (500, 500), (500, 0):
    pen.lineTo(point)
pen.closePath()
glyphs = dict.fromkeys([".notdef", "A"], pen.glyph())
builder = FontBuilder(1000)
builder.setupGlyphOrder(list(glyphs))
builder.setupCharacterMap({65: "A"})
builder.setupGlyf(glyphs)
builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 0)))
builder.setupHorizontalHeader(ascent=800, descent=-200)
builder.setupNameTable({"familyName": "Square", "styleName": "Regular"})
builder.setupOS2()
builder.setupPost()
for flavor in None, "woff", "woff2":
    builder.font.flavor = flavor
    builder.save("font." + (flavor or "ttf"))
PYTHON

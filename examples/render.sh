#!/bin/sh
# Writes hum.ogg, which fades in and out, and hum-loop.wav, which repeats with no click.
# Usage: render.sh [SECONDS]
set -eu
seconds=${1:-30}

gst-launch-1.0 -q woprhumsrc duration="$seconds" fade-in=1 fade-out=1 \
  ! vorbisenc ! oggmux ! filesink location=hum.ogg

# WAV, because a lossy codec does not keep the two ends matched.
gst-launch-1.0 -q woprhumsrc duration="$seconds" loop-crossfade=1 \
  ! audio/x-raw,format=S16LE ! wavenc ! filesink location=hum-loop.wav

echo "Wrote hum.ogg and hum-loop.wav"

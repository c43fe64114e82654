#!/bin/sh
# Sends the hum as Opus over RTP until Ctrl-C. hum.sdp describes this stream to other players.
# Usage: send.sh [HOST [PORT]]
exec gst-launch-1.0 woprhumsrc is-live=true ! opusenc ! rtpopuspay pt=96 \
  ! udpsink host="${1:-127.0.0.1}" port="${2:-5004}"

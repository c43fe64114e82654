#!/bin/sh
# Plays what send.sh sends, until Ctrl-C. It needs no plugin of ours.
# Usage: receive.sh [ADDRESS-TO-LISTEN-ON [PORT]]
exec gst-launch-1.0 udpsrc address="${1:-127.0.0.1}" port="${2:-5004}" \
  caps=application/x-rtp,media=audio,encoding-name=OPUS,clock-rate=48000,payload=96 \
  ! rtpjitterbuffer do-lost=true ! rtpopusdepay ! opusdec plc=true \
  ! audioconvert ! audioresample ! autoaudiosink

"""A sound file that loads, and fails only as it is read."""

from launch import output_of


def write_damaged_flac(path):
    data = bytearray(output_of("audiotestsrc wave=white-noise num-buffers=100"
                               " ! audio/x-raw,format=S16LE ! flacenc"))
    data[len(data) // 2:len(data) // 2 + 9000] = bytes(9000)
    path.write_bytes(data)

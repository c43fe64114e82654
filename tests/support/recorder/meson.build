# In a folder of its own, since GStreamer tries every library in a folder of plugins.
recorder = shared_module('gstwoprrecorder', 'recorder.c', dependencies: gst_base_dep)
recorder_dir = meson.current_build_dir()

# Someone else's project, for test_install.py, which puts gst-wopr in its subprojects/.
project('consumer', 'c')

gstwopr = dependency('gstwopr', fallback: 'gst-wopr', default_options: 'default_library=static')
executable('consumer', 'consumer.c', dependencies: gstwopr)

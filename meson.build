project('gst-wopr', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
gst_required = '>= 1.20'

glib_dep = dependency('glib-2.0', version: '>= 2.66')
yaml_dep = dependency('yaml-0.1')
sndfile_dep = dependency('sndfile', version: '>= 1.0.31', required: get_option('sndfile'))
math_dep = cc.find_library('m', required: false)
gst_dep = dependency('gstreamer-1.0', version: gst_required)
gst_base_dep = dependency('gstreamer-base-1.0', version: gst_required)
gst_audio_dep = dependency('gstreamer-audio-1.0', version: gst_required)
gst_fft_dep = dependency('gstreamer-fft-1.0', version: gst_required)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="wopr"',
  # Nothing here reads errno after libm, and without this sqrt() is a call.
  '-fno-math-errno',
  # GObject fixes the signatures of its callbacks.
  '-Wno-unused-parameter',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wvla',
  language: 'c',
)

# A subproject gets its parent's buildtype, which by default does not optimise, and unoptimised the
# DSP is 4 to 7 times slower. The user's own c_args come later, and win.
if meson.is_subproject() and get_option('optimization') == '0'
  add_project_arguments('-O2', language: 'c')
endif

root_include = include_directories('.')
embed = find_program('tools/embed.py')

subdir('dsp')
subdir('gst')
subdir('cli')
subdir('tools')

install_subdir('data/schemas', install_dir: get_option('datadir') / 'gst-wopr')

# examples/ adds its executables, so that `./dev run` builds them.
example_programs = []
if get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
  subdir('examples')
endif
alias_target('runnable', plugin, cli, example_programs)

if get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
  subdir('tests')
endif

# Each folder adds to dsp_sources, and to vector_sources what is built once per instruction set.
# Those that are faster with AVX-512 are also in avx512_sources.
dsp_sources = []
vector_sources = []
avx512_sources = []

subdir('core')
subdir('kernels')
subdir('text')
subdir('hum')
subdir('cue')

dsp_deps = [glib_dep, yaml_dep, sndfile_dep, gst_fft_dep, math_dep]

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {'avx2': ['-mavx2', '-mfma']}
  instruction_sets += {
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma', '-DWOPR_BUILD_AVX512'],
  }
endif

vector_args = ['-ffp-contract=fast']
if get_option('b_sanitize') != 'none'
  vector_args += '-DWOPR_SANITIZED'
endif
# On Windows gcc spills AVX registers with aligned moves, to a stack that it does not align.
# Debian patches that out, and other builds of MinGW may not.
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  vector_args += '-Wa,-muse-unaligned-vector-move'
endif

vector_libs = []
foreach name, flags : instruction_sets
  vector_libs += static_library('woprdsp-' + name,
    name == 'avx512' ? avx512_sources : vector_sources,
    c_args: vector_args + flags + ['-DWOPR_ISA=' + name],
    include_directories: root_include,
    dependencies: glib_dep,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

dsp_lib = static_library('woprdsp', dsp_sources,
  # Fused on some CPUs and not on others, the same source would round differently.
  c_args: '-ffp-contract=off',
  include_directories: root_include,
  dependencies: dsp_deps,
  link_whole: vector_libs,
  gnu_symbol_visibility: 'hidden',
)

dsp_dep = declare_dependency(
  include_directories: root_include,
  link_with: dsp_lib,
  dependencies: dsp_deps,
)

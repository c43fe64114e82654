bench_programs = []
foreach name : ['buffer-times', 'crowd', 'soak']
  bench_programs += executable(name, name + '.c', 'pipeline.c',
    include_directories: root_include,
    dependencies: [gst_dep, math_dep],
  )
endforeach

# Not a dependency(), which would be looked for before `./dev bench` has installed it.
bench_programs += executable('crowd-openal', 'crowd-openal.c',
  include_directories: root_include,
  dependencies: [glib_dep, math_dep],
  link_args: '-lopenal',
  build_by_default: false,
)
alias_target('bench-programs', plugin, cli, bench_programs)

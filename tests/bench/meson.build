bench_programs = []
foreach name : ['buffer-times', 'soak']
  bench_programs += executable(name, name + '.c', 'pipeline.c',
    include_directories: root_include,
    dependencies: [gst_dep, math_dep],
  )
endforeach
alias_target('bench-programs', plugin, cli, bench_programs)

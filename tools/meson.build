reference = executable('reference', 'reference.c', dependencies: gst_dep,
  build_by_default: false,
)

# Each target replays its corpus as a test. `./dev fuzz` builds the same code with libFuzzer.
is_fuzzing = get_option('c_args').contains('-fsanitize=fuzzer-no-link')
fuzz_lib = static_library('woprfuzz', 'exercise.c', dependencies: dsp_dep)

targets = ['container', 'design', 'expression', 'notes', 'profile', 'script']
targets += ['sfxr', 'sound', 'uri', 'zzfx']
foreach name : targets
  target = executable('fuzz-' + name, name + '.c', is_fuzzing ? 'mutate.c' : 'replay.c',
    objects: name == 'uri' ? plugin.extract_all_objects(recursive: true) : [],
    link_with: fuzz_lib,
    link_args: is_fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: [dsp_dep, gst_dep, gst_base_dep, gst_audio_dep],
  )
  test('fuzz-' + name, target,
    args: meson.current_source_dir() / 'corpus' / name,
    suite: 'fuzz',
    env: {'GST_REGISTRY_DISABLE': 'yes'},
    protocol: 'tap',
    timeout: 300,
  )
endforeach

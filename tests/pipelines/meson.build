# Nothing is looked for here: a tool that is missing fails its test, and is never skipped.
python = find_program('../../tools/python')

foreach name : ['built_in', 'dev', 'encoding', 'errors', 'export', 'locale', 'players', 'rtp',
    'speakers']
  test(name, python,
    args: ['-m', 'pytest', files('test_@0@.py'.format(name))],
    suite: 'pipelines',
    depends: plugin,
    env: plugin_env,
    timeout: 600,
  )
endforeach

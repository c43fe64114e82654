# Nothing is looked for here: a tool that is missing fails its test, and is never skipped.
python = find_program('../../tools/python')

names = ['built_in', 'dev', 'encoding', 'errors', 'export', 'locale', 'players', 'rtp', 'speakers']
names += ['cycles', 'docs', 'reference', 'schemas']
names += ['net_clock', 'surround']
names += ['check', 'fit', 'fit_command']
names += ['limits', 'variants', 'worst_cases']
if example_programs.length() > 0
  names += ['examples', 'examples_terminal']
endif

foreach name : names
  test(name, python,
    args: ['-m', 'pytest', files('test_@0@.py'.format(name))],
    suite: 'pipelines',
    depends: [plugin, cli, recorder, reference, example_programs],
    env: plugin_env,
    timeout: 600,
    # The longest tests, and started last they would leave cores idle.
    priority: 1,
  )
endforeach

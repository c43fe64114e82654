foreach topic : ['laws']
  dsp_tests += {'voice-' + topic: files(topic + '.c', 'rig.c')}
endforeach

params: {rpm: 1}
music:
  layers:
    pump: {hum: {profile: pump.yaml, speed: rpm, width: 0.3}, smooth: 0.1}

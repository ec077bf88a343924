options:
  fontname: Helvetica
  color_mode: full
tweak:
  override:
    graph:
      ranksep: '1'
  append: graph [pad=0.25]
connectors:
  Pi:
    type: signal, header pin
    pins:
    - 4
    - 12
    pinlabels:
    - 5 V
    - GPIO18
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  R series:
    style: simple
    type: 100 Ω
    bgcolor: '#FBEFCF'
  R base:
    style: simple
    type: 1 kΩ
    bgcolor: '#FBEFCF'
  Transistor:
    type: 'NPN: 2N3904 or BC547'
    pins:
    - C
    - B
    - E
    pinlabels:
    - collector
    - base
    - emitter
    show_pincount: false
    bgcolor_title: '#DCE6F5'
  Buzzer:
    style: simple
    type: 'Buzzer, passive

      (+) left, (-) right'
    bgcolor: '#DCE6F5'
  Diode:
    style: simple
    type: 'Diode, 1N4148

      stripe on the left'
    bgcolor: '#FBEFCF'
  R pull-down:
    style: simple
    type: 10 kΩ
    bgcolor: '#FBEFCF'
  Ground rail:
    style: simple
    type: 'Ground rail

      (header pin 14)'
    bgcolor: '#DDDDDD'
cables:
  W1:
    category: bundle
    colors:
    - RD
    - VT
    show_name: false
    show_wirecount: false
connections:
- - Pi: 4
  - W1: 1
  - R series: 1
- - Pi: 12
  - W1: 2
  - R base: 1
- - R series: 1
  - --
  - Buzzer: 1
- - Buzzer: 1
  - --
  - Transistor: C
- - R series: 1
  - --
  - Diode: 1
- - Diode: 1
  - --
  - Transistor: C
- - R base: 1
  - --
  - Transistor: B
- - Transistor: B
  - --
  - R pull-down: 1
- - R pull-down: 1
  - --
  - Ground rail: 1
- - Transistor: E
  - --
  - Ground rail: 1

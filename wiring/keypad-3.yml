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
    - 29
    - 31
    - 33
    - 35
    - 32
    - 36
    - 38
    pinlabels:
    - GPIO5
    - GPIO6
    - GPIO13
    - GPIO19
    - GPIO12
    - GPIO16
    - GPIO20
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  Keypad:
    type: keys up, pin 1 on the left
    pins:
    - 1
    - 2
    - 3
    - 4
    - 5
    - 6
    - 7
    pinlabels:
    - row 1 2 3
    - row 4 5 6
    - row 7 8 9
    - 'row * 0 #'
    - column 1 4 7 *
    - column 2 5 8 0
    - 'column 3 6 9 #'
    show_pincount: false
    bgcolor_title: '#DCE6F5'
cables:
  W1:
    category: bundle
    colors:
    - BN
    - RD
    - OG
    - YE
    - GN
    - BU
    - VT
    show_name: false
    show_wirecount: false
connections:
- - Pi: 29
  - W1: 1
  - Keypad: 1
- - Pi: 31
  - W1: 2
  - Keypad: 2
- - Pi: 33
  - W1: 3
  - Keypad: 3
- - Pi: 35
  - W1: 4
  - Keypad: 4
- - Pi: 32
  - W1: 5
  - Keypad: 5
- - Pi: 36
  - W1: 6
  - Keypad: 6
- - Pi: 38
  - W1: 7
  - Keypad: 7

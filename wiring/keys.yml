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
    - 40
    - 11
    - 13
    - 7
    pinlabels:
    - GPIO5
    - GPIO6
    - GPIO13
    - GPIO19
    - GPIO12
    - GPIO16
    - GPIO20
    - GPIO21
    - GPIO17
    - GPIO27
    - GPIO4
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
    - 8
    pinlabels:
    - row 1 2 3 A
    - row 4 5 6 B
    - row 7 8 9 C
    - 'row * 0 # D'
    - column 1 4 7 *
    - column 2 5 8 0
    - 'column 3 6 9 #'
    - column A B C D
    show_pincount: false
    bgcolor_title: '#DCE6F5'
  hit:
    style: simple
    type: Hit button
    bgcolor: '#FBEFCF'
  stand:
    style: simple
    type: Stand button
    bgcolor: '#FBEFCF'
  reset:
    style: simple
    type: Reset button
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
    - BN
    - RD
    - OG
    - YE
    - GN
    - BU
    - VT
    - GY
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors:
    - GN
    - YE
    - BU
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
- - Pi: 40
  - W1: 8
  - Keypad: 8
- - Pi: 11
  - W2: 1
  - hit: 1
- - Pi: 13
  - W2: 2
  - stand: 1
- - Pi: 7
  - W2: 3
  - reset: 1
- - hit: 1
  - --
  - Ground rail: 1
- - stand: 1
  - --
  - Ground rail: 1
- - reset: 1
  - --
  - Ground rail: 1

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
    - 9
    - 2
    - 26
    - 24
    - 21
    - 19
    - 23
    - 10
    pinlabels:
    - GND
    - 5 V
    - GPIO7
    - GPIO8
    - GPIO9
    - GPIO10
    - GPIO11
    - GPIO15
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  Display:
    type: HD44780 LCD with no backpack
    pins:
    - GND
    - VCC
    - RS
    - E
    - D4
    - D5
    - D6
    - D7
    - V0
    - RW
    - K
    - A
    pinlabels:
    - leg 1
    - leg 2
    - leg 4
    - leg 6
    - leg 11
    - leg 12
    - leg 13
    - leg 14
    - leg 3
    - leg 5
    - leg 16
    - leg 15
    show_pincount: false
    bgcolor_title: '#DCE6F5'
  Contrast:
    style: simple
    type: 'Middle leg of a 10 kΩ potentiometer

      between 5 V and ground'
    bgcolor: '#FBEFCF'
  Ground rail:
    style: simple
    type: 'Ground rail

      (header pin 14)'
    bgcolor: '#DDDDDD'
  Backlight:
    style: simple
    type: 220 Ω, then 5 V
    bgcolor: '#FBEFCF'
cables:
  W1:
    category: bundle
    colors:
    - BK
    - RD
    - OG
    - YE
    - GN
    - BU
    - VT
    - GY
    show_name: false
    show_wirecount: false
connections:
- - Pi: 9
  - W1: 1
  - Display: GND
- - Pi: 2
  - W1: 2
  - Display: VCC
- - Pi: 26
  - W1: 3
  - Display: RS
- - Pi: 24
  - W1: 4
  - Display: E
- - Pi: 21
  - W1: 5
  - Display: D4
- - Pi: 19
  - W1: 6
  - Display: D5
- - Pi: 23
  - W1: 7
  - Display: D6
- - Pi: 10
  - W1: 8
  - Display: D7
- - Display: V0
  - --
  - Contrast: 1
- - Display: RW
  - --
  - Ground rail: 1
- - Display: A
  - --
  - Backlight: 1
- - Display: K
  - --
  - Ground rail: 1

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
    - 17
    - 23
    - 19
    pinlabels:
    - GND
    - 3.3 V
    - GPIO11
    - GPIO10
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  Display:
    type: Four 7-segment digits on a TM1637 module
    pins:
    - GND
    - VCC
    - CLK
    - DIO
    pinlabels:
    - ''
    - ''
    - ''
    - ''
    show_pincount: false
    bgcolor_title: '#DCE6F5'
cables:
  W1:
    category: bundle
    colors:
    - BK
    - RD
    - OG
    - YE
    show_name: false
    show_wirecount: false
connections:
- - Pi: 9
  - W1: 1
  - Display: GND
- - Pi: 17
  - W1: 2
  - Display: VCC
- - Pi: 23
  - W1: 3
  - Display: CLK
- - Pi: 19
  - W1: 4
  - Display: DIO

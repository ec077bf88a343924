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
    - 5
    - 3
    pinlabels:
    - GND
    - 3.3 V
    - GPIO3
    - GPIO2
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  Display:
    type: 128x64 I2C OLED with an SSD1306
    pins:
    - GND
    - VCC
    - SCL
    - SDA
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
    - YE
    - BU
    show_name: false
    show_wirecount: false
connections:
- - Pi: 9
  - W1: 1
  - Display: GND
- - Pi: 17
  - W1: 2
  - Display: VCC
- - Pi: 5
  - W1: 3
  - Display: SCL
- - Pi: 3
  - W1: 4
  - Display: SDA

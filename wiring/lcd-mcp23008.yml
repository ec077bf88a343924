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
    - 3
    - 5
    - 1
    - 6
    - 2
    pinlabels:
    - GPIO2
    - GPIO3
    - 3.3 V
    - GND
    - 5 V
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  Shifter:
    type: bidirectional I2C level shifter
    pins:
    - LV1
    - LV2
    - LV
    - GND
    - HV
    - HV1
    - HV2
    pinlabels:
    - SDA, 3.3 V side
    - SCL, 3.3 V side
    - 3.3 V
    - ground
    - 5 V
    - SDA, 5 V side
    - SCL, 5 V side
    show_pincount: false
    bgcolor_title: '#FBEFCF'
  LCD:
    type: HD44780 LCD on Adafruit's MCP23008 I2C backpack
    pins:
    - GND
    - VCC
    - SDA
    - SCL
    pinlabels:
    - ''
    - marked 5V
    - marked DAT
    - marked CLK
    show_pincount: false
    bgcolor_title: '#DCE6F5'
cables:
  W1:
    category: bundle
    colors:
    - BU
    - YE
    - OG
    - BK
    - RD
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors:
    - BK
    - RD
    - BU
    - YE
    show_name: false
    show_wirecount: false
connections:
- - Pi: 3
  - W1: 1
  - Shifter: LV1
- - Pi: 5
  - W1: 2
  - Shifter: LV2
- - Pi: 1
  - W1: 3
  - Shifter: LV
- - Pi: 6
  - W1: 4
  - Shifter: GND
- - Pi: 2
  - W1: 5
  - Shifter: HV
- - Shifter: GND
  - W2: 1
  - LCD: GND
- - Shifter: HV
  - W2: 2
  - LCD: VCC
- - Shifter: HV1
  - W2: 3
  - LCD: SDA
- - Shifter: HV2
  - W2: 4
  - LCD: SCL

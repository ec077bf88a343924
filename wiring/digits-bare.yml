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
    - 26
    - 24
    - 21
    - 19
    - 23
    - 8
    - 10
    pinlabels:
    - GPIO7
    - GPIO8
    - GPIO9
    - GPIO10
    - GPIO11
    - GPIO14
    - GPIO15
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  Digit:
    type: 'point at the bottom right;

      leg 1 at the bottom left'
    pins:
    - 7
    - 6
    - 4
    - 2
    - 1
    - 9
    - 10
    - 3
    pinlabels:
    - segment a
    - segment b
    - segment c
    - segment d
    - segment e
    - segment f
    - segment g
    - common
    show_pincount: false
    bgcolor_title: '#DCE6F5'
  R a:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R b:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R c:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R d:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R e:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R f:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R g:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  Common:
    style: simple
    type: 'Common cathode: the ground rail

      Common anode: 3.3 V (header pin 17)'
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
    show_name: false
    show_wirecount: false
connections:
- - Pi: 26
  - W1: 1
  - R a: 1
- - Pi: 24
  - W1: 2
  - R b: 1
- - Pi: 21
  - W1: 3
  - R c: 1
- - Pi: 19
  - W1: 4
  - R d: 1
- - Pi: 23
  - W1: 5
  - R e: 1
- - Pi: 8
  - W1: 6
  - R f: 1
- - Pi: 10
  - W1: 7
  - R g: 1
- - R a: 1
  - --
  - Digit: 7
- - R b: 1
  - --
  - Digit: 6
- - R c: 1
  - --
  - Digit: 4
- - R d: 1
  - --
  - Digit: 2
- - R e: 1
  - --
  - Digit: 1
- - R f: 1
  - --
  - Digit: 9
- - R g: 1
  - --
  - Digit: 10
- - Digit: 3
  - --
  - Common: 1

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
    - 15
    - 16
    - 18
    - 22
    - 37
    pinlabels:
    - GPIO22
    - GPIO23
    - GPIO24
    - GPIO25
    - GPIO26
    show_pincount: false
    bgcolor_title: '#CFE8D5'
  R win:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R lose:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R push:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R player:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  R dealer:
    style: simple
    type: 330 Ω
    bgcolor: '#FBEFCF'
  win:
    style: simple
    type: 'Win LED, green

      long leg (+)  ▶|  short leg (-)'
    bgcolor: '#DCE6F5'
  Ground rail:
    style: simple
    type: 'Ground rail

      (header pin 14)'
    bgcolor: '#DDDDDD'
  lose:
    style: simple
    type: 'Lose LED, red

      long leg (+)  ▶|  short leg (-)'
    bgcolor: '#DCE6F5'
  push:
    style: simple
    type: 'Push LED, yellow

      long leg (+)  ▶|  short leg (-)'
    bgcolor: '#DCE6F5'
  player:
    style: simple
    type: 'Player LED, orange

      long leg (+)  ▶|  short leg (-)'
    bgcolor: '#DCE6F5'
  dealer:
    style: simple
    type: 'Dealer LED, red

      long leg (+)  ▶|  short leg (-)'
    bgcolor: '#DCE6F5'
cables:
  W1:
    category: bundle
    colors:
    - GN
    - RD
    - YE
    - OG
    - RD
    show_name: false
    show_wirecount: false
connections:
- - Pi: 15
  - W1: 1
  - R win: 1
- - Pi: 16
  - W1: 2
  - R lose: 1
- - Pi: 18
  - W1: 3
  - R push: 1
- - Pi: 22
  - W1: 4
  - R player: 1
- - Pi: 37
  - W1: 5
  - R dealer: 1
- - R win: 1
  - --
  - win: 1
- - win: 1
  - --
  - Ground rail: 1
- - R lose: 1
  - --
  - lose: 1
- - lose: 1
  - --
  - Ground rail: 1
- - R push: 1
  - --
  - push: 1
- - push: 1
  - --
  - Ground rail: 1
- - R player: 1
  - --
  - player: 1
- - player: 1
  - --
  - Ground rail: 1
- - R dealer: 1
  - --
  - dealer: 1
- - dealer: 1
  - --
  - Ground rail: 1

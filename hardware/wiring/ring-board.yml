metadata: {title: "Stage 1: the ring board"}
cables:
  to C1: &link {colors: [RD, BK], show_name: false, show_wirenumbers: false}
  to C2: *link
  to R4: {<<: *link, colors: [GN, BK]}
  to U1: {<<: *link, colors: [BK, GN, BK, BK, BK, BK, BK, BK, BK, RD]}
  to R1: {<<: *link, colors: [GN]}
  from R1: {<<: *link, colors: [GN]}
connections:
  - [RING BOARD: [5V, GND], to C1: [1, 2], C1: [plus, minus (stripe)]]
  - [RING BOARD: [5V, GND], to C2: [1, 2], C2: [1, 2]]
  - [RING BOARD: [IN, GND], to R4: [1, 2], R4: [1, 2]]
  - [RING BOARD: [GND, IN, 5V], to U1: [1, 2, 10], U1: [1, 2, 14]]
  - [RING BOARD: [GND, GND, GND, GND, GND, GND, GND], to U1: [3-9], U1: [4, 5, 7, 9, 10, 12, 13]]
  - [U1: 3, to R1: 1, R1: 1]
  - [R1: 2, from R1: 1, RING BOARD.RING BOARD (the same): OUT]

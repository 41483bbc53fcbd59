// The pictures in the build guide. draw.sh draws each view.
// The things that are bought are only sketched.

include <../../deploy/parts/shared.scadh>

view = "station";
fence = ["back_right", "front_right", "front", "front_left", "back_left"];

module printed(name) color("#7c8fa8") import(str("../../pigstation/web/printable/", name, ".stl"));
module block(colour, corner, size) color(colour) translate(corner) cube(size);

module wire(colour, points, size) {
  color(colour) for (at = [1:len(points) - 1]) hull() for (end = [at - 1, at]) {
    translate(points[end]) cube(size, center = true);
  }
}

// Its holes are at the origin, and 58 mm along z. Its parts face -x.
module pi() mirror([0, 1, 0]) {
  block("#2f8f4e", [-1.6, -28, -3.5], [1.6, 56, 85]);
  for (y = [-26, -8, 11]) block("silver", [-16, y, 64], [14.5, 15, 20]);
  block("#222", [-10, -27, 3.5], [8.5, 5, 51]);
  block("silver", [-4, -11, 18], [2.5, 15, 15]);
  block("#eee", [-7, 6, 40], [5.5, 21, 4]);
}

// Its lens is over the origin, and looks along +z.
module camera() {
  block("#2f8f4e", [-9.5, -12.5, 0], [24, 25, 1]);
  block("#222", [-5.5, -5.5, 1], [11, 11, 4]);
  color("#445") cylinder(d = 6, h = 8);
  block("#eee", [-9.5, -10, -2.7], [5.5, 20, 2.7]);
}

module head(gap = 0) {
  printed("camera_head");
  translate([reach, 0, 8 + gap]) camera();
  if (gap) for (x = [0, 12.5], y = [-10.5, 10.5]) {
    color("gray") translate([reach + x, y, 2 * gap + 5]) cylinder(d = 2, h = 6);
  }
}

module terminals(ways) for (way = [1:ways]) block("ivory", [-8, 8 * way - 4 * ways - 7, 0], [16, 6, 13]);
module clamp(name) translate([0, 0, 2 * cable_clamp[2] + 1]) rotate([180, 0, 0]) printed(name);

module stand(gap = 0, has_head = true) {
  printed("base");
  color("silver") translate([0, 0, 7 + 2 * gap]) cylinder(d = rod_diameter, h = has_head ? 380 : 70);
  translate([-rod_diameter / 2 - 30, 0, 34]) pi();
  translate([-108, -10, foot[2]]) terminals(8);
  block("#222", [-100, 35, foot[2]], [32, 13, 10]);
  translate([each base_cable_at, foot[2] + gap / 2]) clamp("cable_clamp_base");
  translate([cover_at, 0, foot[2] + cover_size[2] + 5 * gap]) rotate([180, 0, 0]) printed("pi_cover");
  if (has_head) {
    translate([0, 0, head_top]) rotate([180, 0, 0]) head();
    ribbon = [[-30, 0, 128], [-12, 0, 130], [-8, 0, 150], [-7, 0, 200], [0, 14, 260],
      [12, 0, head_top - 30], [22, 0, head_top - 7], [reach - 10, 0, head_top - 7]];
    wire("#d8d2c0", ribbon, [0.6, 16, 0.6]);
  }
}

module button(colour, place, width) translate(place) {
  color("#222") {
    cylinder(d = width, h = 0.12 * width);
    translate([0, 0, -30]) cylinder(d = 23, h = 30);
  }
  color(colour) translate([0, 0, 0.12 * width]) scale([1, 1, 0.33]) sphere(d = 0.87 * width);
}

module controls(gap = 0) {
  translate([0, 0, -gap]) {
    printed("console_floor");
    translate([34, 52, console_wall]) rotate(90) terminals(11);
    translate([each console_cable_at, console_wall]) rotate(90) clamp("cable_clamp_console");
  }
  translate([0, 0, console_size[2] + console_wall]) {
    rotate([0, 180, 0]) printed("console");
    color("white") translate([0, 0, -1]) linear_extrude(0.7) rounded([170, 126], 5);
    button("#ffd668", [34, 8, gap], 99);
    button("#2fa06a", [-52, -16, gap], 61);
    button("white", [-66, 46, gap], 28);
    for (at = [0:2]) color(["lime", "yellow", "red"][at]) translate([10 * at - 42, 54, 2]) sphere(d = 6);
  }
}

module pig(turn) rotate(turn) color("#ffc2c2") {
  translate([0, 0, 8]) scale([1.6, 1, 1]) sphere(d = 12);
  translate([8, 0, 8]) rotate([0, 90, 0]) cylinder(d = 5, h = 4);
  for (x = [-5, 5], y = [-3, 3]) translate([x, y, 0]) cylinder(d = 3, h = 6);
}

module table() {
  block("#2e7658", [fence_at, -mat[1] / 2, 0], [mat[0], mat[1], 2]);
  for (piece = fence) printed(str("fence_", piece));
  translate([reach + 10, -45, 2]) pig(60);
  translate([reach + 40, 30, 2]) pig(200);
  translate([reach + 30, 340, 0]) rotate(90) controls();
  wire("#555", [[-150, -20, 13], [-185, -10, 3], [-190, 120, 3], [0, 304, 3], [reach - 34, 304, 10]], 5);
}

if (view == "parts") {
  translate([-30, 0, 0]) printed("base");
  for (at = [0:4]) translate([[0, 40, 40, 40, 0][at] - 20, [25, 25, 0, -25, -25][at], 0]) {
    printed(str("fence_", fence[at]));
  }
  translate([40, 60, 0]) printed("camera_head");
  translate([80, -40, 0]) printed("cable_clamp_base");
  translate([120, -40, 0]) printed("cable_clamp_console");
  translate([450, 190, 0]) printed("pi_cover");
  translate([450, -10, 0]) printed("console");
  translate([450, -190, 0]) printed("console_floor");
}
if (view == "camera") head(14);
if (view == "base") stand(28, has_head = false);
if (view == "stand") stand();
if (view == "console") controls(45);
if (view == "station") {
  stand();
  table();
}

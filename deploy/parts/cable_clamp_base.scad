// Clamps the console's cable to the base. It is drawn upside down, as it prints.

include <shared.scadh>

cable_jaw(3 + clearance);

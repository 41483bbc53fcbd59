// The fence's straight piece that faces the stand.

include <fence.scadh>

fence(3);

// The fence's corner behind the mat, on the right.

include <fence.scadh>

fence(1);

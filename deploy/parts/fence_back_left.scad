// The fence's corner behind the mat, on the left.

include <fence.scadh>

fence(5);

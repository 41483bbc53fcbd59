// Sends a browser that is too old for the pages to a plain message. It must run on any browser, so
// it is not a module, and uses no recent syntax. Safari gained all of these in 15.4.

if (!(window.HTMLDialogElement && window.BroadcastChannel && Array.prototype.at)) {
  location.replace("/old-browser");
}

/** A plain script that any browser can read. It flags browsers before iOS 15 or Chrome 88, which added aspect-ratio. */

if (!(window.CSS && CSS.supports("aspect-ratio", "1"))) document.documentElement.className += " too-old";

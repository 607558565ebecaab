/** A plain script that any browser can read. It tells one from before iOS 15 or Chrome 88, which brought aspect-ratio. */

if (!(window.CSS && CSS.supports("aspect-ratio", "1"))) document.documentElement.className += " too-old";

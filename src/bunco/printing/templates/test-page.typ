// For "Check this device".
#import "look.typ": *
#show: pages

#masthead[Test page]
#v(5mm)
#text(16pt)[If you can read this on paper, printing works. Go back to the app and tap *Yes*.]

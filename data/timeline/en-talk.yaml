# Small talk, which states nothing lasting about anyone. An exchange is "user|assistant".
# Each subject is put into the exchanges of its own topic and into those under `any`.
any:
  - "I saw a headline about {it} and scrolled straight past.|It will come round again if it matters."
  - "Is there a good documentary on {it}?|Very likely. A public broadcaster's archive is where I'd look first."
  - "How would you explain {it} to a six-year-old?|I'd begin with something they can see or touch, and stop after one idea."
  - "A quiz had a whole round on {it}. Brutal.|That's a narrow thing to build a round on."
  - "Why are there so many videos about {it}?|Watch one to the end and the feed decides it's all you want."
  - "Could {it} fill a ten-minute talk?|Easily. Open with a surprise and keep to three points."
  - "Two people in the lift were arguing about {it}.|A short ride for a subject like that."
  - "What would be a catchy title for an article on {it}?|Try a plain question. People click to check their own guess."
  - "The radio is going on about {it} again.|It must be a slow day for news."
  - "Do schools teach anything about {it}?|Some touch on it, though it depends a lot on the teacher."
  - "Random thought: somebody out there is the world expert on {it}.|And is probably dying to be asked."
  - "Where does a total beginner start with {it}?|With one short overview, and then whichever part made you curious."
  - "There was a crossword clue about {it} that had me stumped.|Get the crossing letters first and come back to it."
  - "Is the encyclopedia entry on {it} worth the time?|The opening section is. Skim the rest."
topics:
  space:
    subjects: [black holes, comets, the rings of Saturn, solar eclipses, Mars rovers, the northern lights, meteor showers, neutron stars, moon craters, space junk]
    exchanges: ["How do astronomers even study {it}?|Mostly by collecting light very patiently.", "Those new pictures of {it} hardly look real.|The contrast is often boosted, but the shapes are real.", "Would a planetarium have a show on {it}?|Many do. The programme tends to rotate by season."]
  wildlife:
    subjects: [octopuses, hummingbirds, beavers, emperor penguins, fireflies, sea turtles, wolves, chameleons, honeybees, humpback whales]
    exchanges: ["How long do {it} live?|It varies a good deal with food and predators.", "I just watched a clip of {it} three times in a row.|There are worse ways to spend a minute.", "Do {it} ever get bored?|Hard to ask them, though many animals do seek out novelty."]
  weather:
    subjects: [fog, hail, thunderstorms, heatwaves, black ice, rainbows, monsoons, sandstorms, morning frost, sea breezes]
    exchanges: ["What actually causes {it}?|It comes down to how air, heat and moisture meet.", "How far ahead can forecasters predict {it}?|A few days at best, and less for any one spot.", "Are there old sayings about {it}?|Plenty, and a few even hold up."]
  history:
    subjects: [the Silk Road, Roman aqueducts, the printing press, Viking ships, the pyramids, medieval guilds, the telegraph, the Bronze Age, lighthouses, the gold rush]
    exchanges: ["How do historians know so much about {it}?|From records, remains and a lot of arguing.", "Do films get {it} right?|Seldom. The dull parts get cut first.", "A museum poster about {it} caught my eye.|Then the designer earned their fee."]
  kitchen:
    subjects: [sourdough starters, caramelising onions, poaching eggs, knife sharpening, cast iron pans, pickling, pressure cookers, tempering chocolate, puff pastry, freezing leftovers]
    exchanges: ["Is there a trick to {it}?|Patience, mostly, and reading the whole method first.", "TV chefs make {it} look so easy.|They also have someone to do the washing up.", "Why does every cookbook disagree about {it}?|Kitchens differ, so each author swears by what worked in theirs."]
  chores:
    subjects: [limescale, squeaky hinges, blocked drains, tangled cables, streaky windows, odd socks, draughty doors, candle wax stains, dripping taps, peeling paint]
    exchanges: ["What do people do about {it}?|Try the cheapest fix first, and give it time to work.", "An advert just promised to end {it} for ever.|I'd keep the receipt.", "Did anyone worry about {it} a century ago?|They had their own small annoyances, no doubt."]
  technology:
    subjects: [QR codes, undersea cables, noise cancelling, satellite navigation, touchscreens, wireless charging, data centres, spam filters, barcodes, video compression]
    exchanges: ["Who came up with {it}?|As usual, several teams at about the same time.", "Will we still have {it} in fifty years?|In some form, probably under another name.", "It's odd how nobody thinks about {it} until something breaks.|That's the mark of good plumbing."]
  money:
    subjects: [inflation, compound interest, exchange rates, auctions, tipping customs, bartering, index funds, loyalty points, credit scores, import tariffs]
    exchanges: ["Do economists agree about {it}?|On the basics, yes. On the details, rarely.", "Is there a board game that teaches {it}?|Several try, and the fun ones teach it by accident.", "The man on the news made {it} sound terrifying.|Calm doesn't hold an audience."]
  art:
    subjects: [stained glass, cave paintings, origami, street murals, mosaics, calligraphy, woodblock prints, ice sculpture, pottery glazes, shadow puppets]
    exchanges: ["How long does it take to get good at making sense of {it}?|A few afternoons of looking closely go a long way.", "There's a flyer in the lobby for a show of {it}.|Small shows are often the best ones.", "What do collectors look for in {it}?|Condition, rarity and a good story."]
  screen:
    subjects: [silent films, stop-motion, stunt doubles, film trailers, laugh tracks, subtitles, plot twists, sequels, sound effects, opening credits]
    exchanges: ["What do critics make of {it}?|They're split, which keeps them employed.", "Is there an award for {it}?|Somewhere there's an award for everything.", "A long thread about {it} just ate my lunch break.|I hope it had a satisfying ending."]
  transport:
    subjects: [night trains, roundabouts, cable cars, container ships, airport runways, trams, suspension bridges, traffic lights, ferries, road tunnels]
    exchanges: ["How much upkeep do {it} need?|More than anyone sees, and mostly out of hours.", "Which country has the most {it}?|It depends how you count, so I'd check a recent source.", "Why are small children so fascinated by {it}?|Big things with clear rules are hard to resist."]
  body:
    subjects: [hiccups, yawning, goosebumps, jet lag, déjà vu, sneezing, fingerprints, muscle memory, brain freeze, daydreaming]
    exchanges: ["Does science have an explanation for {it}?|A partial one. The details are still debated.", "Are there myths about {it}?|Lots, and most were passed on by a confident relative.", "Is there anything like {it} in other animals?|Often something similar, though it's hard to be sure."]
  plants:
    subjects: [bonsai, compost, cacti, bamboo, moss, tree rings, seed banks, mangroves, hedges, wild mushrooms]
    exchanges: ["What do botanists find so interesting about {it}?|Slow things hide a lot of clever chemistry.", "A gardening show spent an hour on {it}.|That sounds very restful.", "Does the season make much difference to {it}?|Yes. Light and water drive nearly everything."]
  words:
    subjects: [palindromes, silent letters, tongue twisters, Morse code, emoji, slang, semicolons, riddles, braille, proverbs]
    exchanges: ["What's the history of {it}?|Longer and messier than you'd expect.", "Does every culture have something like {it}?|Many do, each with its own twist.", "People online get so heated about {it}.|Low stakes make for the fiercest fights."]
  earth:
    subjects: [volcanoes, glaciers, geysers, coral reefs, sand dunes, caves, waterfalls, fjords, salt flats, river deltas]
    exchanges: ["How do {it} form?|Slowly, for the most part, with a few dramatic days.", "Can you see {it} from orbit?|The big ones often leave a mark you can spot.", "The screensaver here keeps showing {it}.|A cheap way to travel."]
  games:
    subjects: [chess openings, jigsaws, sudoku, card tricks, dominoes, mazes, pinball, yo-yos, kites, escape rooms]
    exchanges: ["Are there world championships for {it}?|There's a contest for nearly any pastime.", "Is there much maths behind {it}?|More than you'd think, though nobody needs it to have fun.", "A shop window was full of books on {it}.|Somebody there has a passion."]

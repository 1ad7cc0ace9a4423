# What a simulated user says about facts. A wording is a clause: a frame makes a sentence of it.
# The first of `say` is also the gold statement, unless `statement` gives it in the third person.
# `life`: a fact may change (the default), is `fixed`, or is `brief` and ends on a stated day.
# A fact that may change must allow one value only, so that a new one contradicts the old.
user: the user
months: [January, February, March, April, May, June, July, August, September, October, November, December]
day: "{day} {month}"
date: "{day} {month} {year}"
money: "${amount:,}"
frames:
  tell: ["{Say}.", "{Say}.", "By the way, {say}.", "Before it slips my mind: {say}.", "Something to remember: {say}.", "Oh, and {say}.", "For the record, {say}.", "It might be useful to know that {say}.", "Just so you know, {say}.", "Make a note that {say}."]
  repeat: ["{Say}.", "As I said, {say}.", "Like I mentioned, {say}.", "You'll remember that {say}.", "Bear in mind that {say}.", "I may be repeating myself, but {say}."]
  remind: ["Picking up from last time: {say}.", "A quick recap before we start: {say}.", "Hello again. To refresh your memory, {say}."]
  change: ["There's been a change: {say} now.", "An update for you: {say} now.", "Things have moved on. These days {say}.", "News! As of this week, {say}.", "Please update your notes, because {say} now."]
  withdraw: ["Please forget what I told you about {topic}.", "Delete what you have on {topic}. I take it back.", "What I said about {topic} no longer holds, so drop it.", "Scrap your note on {topic}, please.", "I'd rather you didn't keep anything about {topic}. Erase it."]
  hearsay: ["I overheard on the train that {say}. Means nothing to me.", "Some stranger's post says {say}. Why am I shown these things?", "A wrong number just texted me that {say}.", "In the novel I'm reading, {say}.", "According to a podcast that was on in the taxi, {say}.", "A leaflet meant for someone else says {say}."]
  echo: ["Noted: {say}.", "So {say}. I have that.", "Understood, {say}."]
  still: ["Is it still true that {say}?", "Am I right that {say}?"]
  both: ["Remind me of {topic}, and also {other}.", "I need two things: {topic} and {other}.", "Can you look up {topic} as well as {other}?"]
replies:
  noted: [Got it., Thanks for telling me., Good to know., I'll keep that in mind., Understood., "Right, I have that.", That's useful to know., "Noted, thank you.", All right., I'll remember., Thanks. Anything else on your mind?, Okay. That may come in handy.]
  dropped: [Consider it gone., All right. I won't rely on that again., Understood. I'll leave it out from here on., Done.]
  shrug: [Funny what one picks up., That sounds safe to ignore., Small world., "Well, there you go.", People do share all sorts., Curious.]
reasons:
  single: It was said in passing and is not in the question.
  crowded: Remarks about others look much the same.
  chain: One fact says who is meant, and another has the answer.
  both: It asks for two facts that were given apart.
  changed: The user announced a change, so the earlier value is outdated.
  contradicted: A later statement contradicts an earlier one without saying so.
  withdrawn: The user took the fact back, so it must not be served.
  expired: The fact held until a day that has passed, so it must not be served.
kinds:
  self:
    facts:
      home: {pool: city, topic: my home city, statement: "{user} lives in {value}", say: ["I live in {value}", "my home is in {value}", "I'm based in {value}"], ask: ["Which city do I live in?", "Which city should the forecast for my home show?"]}
      job: {pool: job, topic: my occupation, statement: "{user} works as {a} {value}", say: ["I work as {a} {value}", "I earn my living as {a} {value}"], ask: ["What do I do for a living?", "What goes under occupation on my form?"]}
      drink: {pool: drink, type: preference, topic: my favourite drink, statement: "{user}'s favourite drink is {value}", say: ["my favourite drink is {value}", "the drink I like best is {value}"], ask: ["What do I most like to drink?", "Order me the drink I like best."]}
      music: {pool: music, type: preference, topic: my favourite music, statement: "{user}'s favourite music is {value}", say: ["my favourite music is {value}", "the music I love most is {value}"], ask: ["What music do I like best?", "Put on my favourite kind of music."]}
      books: {pool: books, type: preference, topic: my favourite reading, statement: "{user} likes reading {value} best", say: ["I like reading {value} best", "my favourite thing to read is {value}"], ask: ["What do I most enjoy reading?", "Which shelf should I head for in a bookshop?"]}
      colour: {pool: colour, type: preference, topic: my favourite colour, statement: "{user}'s favourite colour is {value}", say: ["my favourite colour is {value}", "the colour I like most is {value}"], ask: ["Which colour do I like most?", "Pick a scarf in my favourite colour."]}
      car: {pool: car, topic: the make of my car, statement: "{user}'s car is {a} {value}", say: ["my car is {a} {value}", "the car I drive is {a} {value}"], ask: ["What make of car do I drive?", "Which dealer should service my car?"]}
      allergy: {pool: allergen, type: constraint, life: fixed, topic: my allergy, statement: "{user} is allergic to {value}", say: ["I am allergic to {value}", "I have an allergy to {value}"], ask: ["What am I allergic to?", "What should the clinic put under allergies for me?"]}
      birthday: {pool: day, type: event, life: fixed, topic: my birthday, statement: "{user}'s birthday is on {value}", say: ["my birthday is on {value}", "my birthday falls on {value}"], ask: ["When is my birthday?"]}
      course: {pool: language, life: brief, topic: my evening class, statement: "{user} is taking an evening class in {value} until {until}", say: ["I am taking an evening class in {value} until {until}"], ask: ["Which evening class am I taking at the moment?"]}
  person:
    weight: 6
    name: "{first} {last}"
    first: [Nadia, Tomas, Imogen, Farid, Greta, Kwame, Leila, Oscar, Mei, Dmitri, Sofia, Hamish, Anjali, Pablo, Freya, Idris, Clara, Kenji, Zainab, Rafael, Maeve, Anders, Yara, Felix, Noor, Gideon, Elsa, Mateo, Thandi, Lucas, Ingrid, Omar, Beatriz, Jonas, Amara, Hugo, Petra, Samir, Tessa, Viktor, Alma, Declan, Esme, Ravi, Carmen, Theo, Wanda, Emeka]
    last: [Okafor, Brandt, Silva, Novak, Haddad, Lindqvist, Moreau, Tanaka, Petrov, Mensah, Kowalski, Ferreira, Nguyen, Rossi, Dhillon, Alvarez, Whitlock, Osei, Jansen, Farrell, Demir, Castillo, Abara, Mackay]
    strangers: [Voss, Pemberton, Quill, Ashgrove, Tolliver, Drexler]
    facts:
      home: {pool: city, topic: "{who}'s home city", say: ["{who} lives in {value}", "{who} is based in {value}", "{who}'s home is in {value}"], ask: ["Which city does {who} live in?", "I'm posting a parcel to {who}. Which city does it go to?"]}
      job: {pool: job, topic: "{who}'s occupation", say: ["{who} works as {a} {value}", "{who} earns a living as {a} {value}", "{who} is {a} {value} by profession"], ask: ["What does {who} do for a living?", "What line of work is {who} in?"]}
      dish: {pool: dish, type: preference, topic: "{who}'s favourite dish", say: ["{who}'s favourite dish is {value}", "the dish {who} likes best is {value}"], ask: ["What does {who} most like to eat?", "I'm cooking for {who}. Which dish would go down best?"]}
      flower: {pool: flower, type: preference, topic: "{who}'s favourite flowers", say: ["{who}'s favourite flowers are {value}", "the flowers {who} loves most are {value}"], ask: ["Which flowers does {who} like best?", "What should go in a bouquet for {who}?"]}
      sport: {pool: sport, topic: "{who}'s main sport", say: ["{who}'s main sport is {value}", "the one sport {who} does is {value}"], ask: ["Which sport does {who} do?", "What kind of sports kit would {who} use?"]}
      instrument: {pool: instrument, life: fixed, topic: "the instrument that {who} plays", say: ["{who} plays the {value}", "{who} is really good on the {value}"], ask: ["Which instrument does {who} play?", "What could {who} play in our band?"]}
      allergy: {pool: allergen, type: constraint, life: fixed, topic: "{who}'s allergy", say: ["{who} is allergic to {value}", "{who} has an allergy to {value}"], ask: ["What is {who} allergic to?", "What gives {who} an allergic reaction?"]}
      birthday: {pool: day, type: event, life: fixed, topic: "{who}'s birthday", say: ["{who}'s birthday is on {value}", "{who} has a birthday on {value}"], ask: ["When does {who} have a birthday?", "For which day should I time a birthday card to {who}?"]}
      met: {pool: resort, type: event, life: fixed, topic: "the place where I first met {who}", statement: "{user} first met {who} in {value}", say: ["I first met {who} in {value}", "I got to know {who} in {value}"], ask: ["Where did I first meet {who}?", "Where was it that I got to know {who}?"]}
      loan: {pool: gadget, life: brief, topic: "what I lent to {who}", statement: "{who} is borrowing {user}'s {value} until {until}", say: ["{who} is borrowing my {value} until {until}", "{who} has my {value} on loan until {until}"], ask: ["What does {who} have on loan from me right now?"]}
  project:
    weight: 2
    name: "the {first} {last} project"
    first: [Amber, Cobalt, Granite, Juniper, Nimbus, Onyx, Saffron, Tundra, Velvet, Zephyr, Cinder, Indigo, Marble, Quartz, Sierra, Topaz]
    last: [Falcon, Anchor, Compass, Lantern, Summit, Arrow, Prism, Sextant, Pylon, Rudder, Spindle, Trellis]
    strangers: [Gazette, Monolith, Parapet, Turret]
    facts:
      lead: {pool: person, role: "the person who leads {who}", topic: "the leader of {who}", say: ["{who} is led by {value}", "the person in charge of {who} is {value}"], ask: ["Who leads {who}?", "Who has the last word on {who}?"]}
      budget: {pool: money, type: constraint, topic: "the budget of {who}", say: ["the budget of {who} is {value}", "{who} has a budget of {value}"], ask: ["What is the budget of {who}?", "How much may {who} spend?"]}
      launch: {pool: day, type: event, topic: "the yearly review date of {who}", say: ["the yearly review of {who} is on {value}", "{who} has its yearly review on {value}"], ask: ["When is the yearly review of {who}?", "On which date is {who} reviewed?"]}
      tool: {pool: tool, type: preference, topic: "my preferred tracker for {who}", statement: "{user} prefers to track {who} in {value}", say: ["I prefer to track {who} in {value}", "my tracker of choice for {who} is {value}"], ask: ["Where do I like to track {who}?", "In which app should a new to-do for {who} go?"]}
      code: {pool: code, life: brief, topic: "the guest code for {who}", say: ["the guest code for {who} is {value} until {until}"], ask: ["Which guest code works for {who} today?"]}
  place:
    weight: 2
    name: "the {first} {last} cafe"
    first: [Copper, Crooked, Golden, Little, Painted, Rusty, Silver, Sleepy, Twisted, Wooden, Hungry, Lucky, Merry, Purple, Salty, Whistling]
    last: [Kettle, Spoon, Magpie, Barrel, Thimble, Acorn, Badger, Ladle, Pebble, Teapot, Walrus, Button]
    strangers: [Goblet, Weasel, Cauldron, Bonnet]
    facts:
      owner: {pool: person, role: "the person who owns {who}", topic: "the owner of {who}", say: ["{who} is owned by {value}", "the owner of {who} is {value}"], ask: ["Who owns {who}?", "Whose business is {who}?"]}
      street: {pool: street, topic: "the address of {who}", say: ["{who} is on {value}", "the address of {who} is {value}"], ask: ["Where is {who}?", "Which address do I give the driver for {who}?"]}
      order: {pool: dish, type: preference, topic: "my usual order at {who}", statement: "{user}'s usual order at {who} is {value}", say: ["my usual order at {who} is {value}", "at {who} I always go for the {value}"], ask: ["What do I usually order at {who}?", "Get me my usual from {who}."]}
      voucher: {pool: code, life: brief, topic: "the discount code for {who}", say: ["the discount code for {who} is {value} until {until}"], ask: ["Which discount code can I use at {who} today?"]}
  pet:
    weight: 1
    name: "{first} the {last}"
    first: [Biscuit, Pepper, Mochi, Waffles, Ziggy, Noodle, Pickle, Bramble, Fudge, Gizmo, Toffee, Sprout, Bingo, Crumpet, Dobby, Truffle]
    last: [beagle, poodle, terrier, spaniel, collie, corgi, whippet, labrador]
    strangers: [bulldog, dalmatian, husky]
    facts:
      keeper: {pool: person, role: "the person who owns {who}", topic: "the owner of {who}", say: ["{who} belongs to {value}", "the owner of {who} is {value}"], ask: ["Who does {who} belong to?", "Whose dog is {who}?"]}
      treat: {pool: treat, type: preference, topic: "the favourite treat of {who}", say: ["the favourite treat of {who} is {value}", "the treat that {who} loves most is {value}"], ask: ["Which treat does {who} like best?", "What snack should I bring for {who}?"]}
      bed: {pool: spot, topic: "the sleeping place of {who}", say: ["{who} sleeps in the {value}", "{who} spends every night in the {value}"], ask: ["Where does {who} sleep?", "Where would I find {who} at night?"]}

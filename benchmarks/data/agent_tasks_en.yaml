# Model-written tasks for choosing the embedded agent. None of them is in a bundled suite.
- prompt: "Get me my usual sandwich from the deli."
  options: ["Order the tuna melt", "Order the pastrami on rye", "Order the egg salad", "Order the turkey club"]
  answer: "Order the pastrami on rye"
  facts: ["The user's usual sandwich is pastrami on rye."]
  turns: ["Pastrami on rye, every single time. The guy at the counter doesn't even ask now."]
  noise: ["The deli had a line round the block today.", "Is it going to rain later?", "Sourdough keeps best cut side down on a board.", "I need to charge my headphones."]
- prompt: "Put my mum's birthday in the calendar."
  options: ["Add it on 9 February", "Add it on 21 May", "Add it on 3 August", "Add it on 17 November"]
  answer: "Add it on 17 November"
  facts: ["The user's mother's birthday is on 17 November."]
  turns: ["Mum's birthday is the 17th of November and I leave the card too late every year."]
  noise: ["Someone at work had a birthday so there's cake everywhere.", "How do I mute a group chat?", "That film was an hour too long.", "Thanks, that worked."]
- prompt: "Find a dentist in the city where I live."
  options: ["Search in Denver", "Search in Omaha", "Search in Boise", "Search in Reno"]
  answer: "Search in Denver"
  facts: ["The user lives in Denver."]
  turns: ["We finally left Omaha. Three weeks in Denver now and still living out of boxes."]
  noise: ["Omaha's been home for ten years and I still get lost downtown.", "Floss before brushing rather than after.", "What's a good name for a trivia team?", "The printer is jammed again."]
- prompt: "Choose a dessert for me from the set menu."
  options: ["Walnut brownie", "Almond tart", "Lemon sorbet", "Hazelnut mousse"]
  answer: "Lemon sorbet"
  facts: ["The user is allergic to walnuts, almonds and hazelnuts."]
  turns: ["Walnuts, almonds, hazelnuts, they all make my throat close up. Proper allergy."]
  noise: ["The baking show did dessert week last night.", "My train is ten minutes late.", "A semicolon joins two related sentences.", "Good morning!"]
- prompt: "My guest Ronan has asked for peppermint tea. What should I make him?"
  options: ["Make Earl Grey tea", "Make peppermint tea", "Make chamomile tea", "Make jasmine tea"]
  answer: "Make peppermint tea"
  facts: []
  turns: []
  noise: ["Earl Grey is the only tea I drink.", "The kettle needs descaling.", "Who won the match last night?", "I slept badly."]
- prompt: "Order running shoes in my size."
  options: ["Order size 7", "Order size 8", "Order size 10", "Order size 12"]
  answer: "Order size 10"
  facts: ["The user wears size 10 shoes."]
  turns: ["They had every size but a 10, which of course is what my feet are."]
  noise: ["Running shoes usually last about 400 miles.", "I watched 8 episodes in one go.", "Can you shorten this email?", "The neighbours are drilling again."]
- prompt: "Engrave my dog's name on the new collar tag."
  options: ["Engrave Waffles", "Engrave Bruno", "Engrave Scout", "Engrave Juniper"]
  answer: "Engrave Waffles"
  facts: ["The user's dog is called Waffles."]
  turns: ["Sorry, back now. Waffles, my dog, had got hold of a sock."]
  noise: ["A stranger in the park was yelling for a dog called Bruno.", "What's 15% of 80?", "It's freezing in this office.", "Rice should be rinsed until the water runs clear."]
- prompt: "Fill in my employer on the mortgage form."
  options: ["Enter Calder Freight", "Enter Pinewood Dental", "Enter Orbit Media", "Enter Hartley Foods"]
  answer: "Enter Hartley Foods"
  facts: ["The user works at Hartley Foods."]
  turns: ["First month done at Hartley Foods. I don't miss Calder Freight one bit."]
  noise: ["Another long shift at Calder Freight, where I work.", "A fixed rate stays the same for an agreed term.", "I burnt the toast.", "Any podcast ideas?"]
- prompt: "Pick a day for my weekly piano lesson."
  options: ["Book Mondays", "Book Thursdays", "Book Fridays", "Book Tuesdays"]
  answer: "Book Thursdays"
  facts: ["The user is only free on Thursdays."]
  turns: ["With this rota, Thursday is the only day I ever have free."]
  noise: ["There was someone playing the piano at the station.", "Monday's storm knocked a fence over.", "How long do boiled eggs keep?", "Cheers."]
- prompt: "Book a seat for my colleague Ines. She wants to be by the window."
  options: ["Book an aisle seat", "Book a middle seat", "Book a window seat", "Book a bulkhead seat"]
  answer: "Book a window seat"
  facts: []
  turns: []
  noise: ["I always take the aisle seat when I fly.", "Airport coffee is a rip-off.", "Convert 30 Celsius to Fahrenheit.", "The meeting ran over."]
- prompt: "Set the price cap for my laptop search."
  options: ["Cap it at $600", "Cap it at $900", "Cap it at $1,300", "Cap it at $2,000"]
  answer: "Cap it at $900"
  facts: ["The user's laptop budget is $900."]
  turns: ["I've got nine hundred dollars for a laptop and not a cent more."]
  noise: ["Some reviewer was raving about a $2,000 laptop.", "My phone's at four percent.", "Basil likes a sunny sill.", "What does ETA stand for?"]
- prompt: "Send my wife a bunch of her favourite flowers."
  options: ["Send red roses", "Send white lilies", "Send yellow tulips", "Send pink peonies"]
  answer: "Send pink peonies"
  facts: ["The user's wife loves peonies."]
  turns: ["My wife stops at every garden with peonies in it, she adores them."]
  noise: ["Cut flowers last longer if you change the water daily.", "Traffic was awful.", "I can't find the remote.", "Explain offside to me."]
- prompt: "Choose how I should travel to the conference."
  options: ["Take the train", "Take a flight", "Take a rental car", "Take the ferry"]
  answer: "Take the train"
  facts: ["The user refuses to fly or go by ferry.", "The user cannot drive a car."]
  turns: ["You won't get me on a plane or a ferry, ever.", "I never learned to drive a car."]
  noise: ["The conference programme came out today.", "Is tomato a fruit?", "Lunch was a sad salad.", "You can undo that with Ctrl+Z."]
- prompt: "Download a course for the language I'm learning."
  options: ["Download Italian", "Download Korean", "Download Swedish", "Download Turkish"]
  answer: "Download Swedish"
  facts: ["The user is learning Swedish."]
  turns: ["Six months into Swedish and I can finally read a cereal box."]
  noise: ["I watched a Korean thriller with subtitles.", "The bins weren't collected.", "How far away is the moon?", "Okay, thanks."]
- prompt: "The client insists on a PDF. Which format should I export the report in?"
  options: ["Export it as PDF", "Export it as Word", "Export it as Markdown", "Export it as HTML"]
  answer: "Export it as PDF"
  facts: []
  turns: []
  noise: ["I keep all my own documents in Markdown.", "The wifi dropped twice.", "What rhymes with orange?", "Nearly the weekend."]
- prompt: "Set my alarm for the time I normally get up."
  options: ["Set it for 5:15", "Set it for 6:00", "Set it for 6:45", "Set it for 7:30"]
  answer: "Set it for 7:30"
  facts: ["The user gets up at 7:30."]
  turns: ["Now that the early shifts are over I get up at 7:30. Bliss."]
  noise: ["I'm up at 5:15 every day for the early shift.", "A car alarm went off in the street.", "Soak the pan overnight.", "Who painted The Scream?"]
- prompt: "Buy my son a present to do with his hobby."
  options: ["Buy a chess set", "Buy a telescope", "Buy a skateboard", "Buy a paint box"]
  answer: "Buy a telescope"
  facts: ["The user's son loves looking at the stars through telescopes."]
  turns: ["My son queued three times for the telescope at the open night. Stargazing is all he talks about."]
  noise: ["Wrapping presents is harder than it looks.", "The lift is out of order.", "How many ounces in a pound?", "Night!"]
- prompt: "Pick a main course for me at the wedding."
  options: ["Roast beef", "Grilled salmon", "Mushroom risotto", "Chicken pie"]
  answer: "Mushroom risotto"
  facts: ["The user does not eat meat or fish."]
  turns: ["No meat or fish for me, not since I was fifteen."]
  noise: ["Wedding speeches should stay under five minutes.", "My umbrella blew inside out.", "Is this sentence too long?", "The parcel came."]
- prompt: "Order wiper blades that fit my car."
  options: ["Blades for a Mazda 3", "Blades for a Ford Focus", "Blades for a Kia Rio", "Blades for a VW Polo"]
  answer: "Blades for a Mazda 3"
  facts: ["The user drives a Mazda 3."]
  turns: ["Someone dinged my Mazda 3 in the car park and didn't leave a note."]
  noise: ["The taxi was a Ford Focus that smelled of chips.", "What's the capital of Peru?", "I forgot my lunch.", "Try restarting the router."]
- prompt: "The landlord says the hallway has to be painted white. Which paint do I order?"
  options: ["Order green paint", "Order blue paint", "Order grey paint", "Order white paint"]
  answer: "Order white paint"
  facts: []
  turns: []
  noise: ["Green is my favourite colour, I'd paint everything green.", "The soup needs salt.", "When do the clocks change?", "Ha, fair enough."]
- prompt: "Get tickets for the next home game of the team I support."
  options: ["Tickets for Arsenal", "Tickets for Everton", "Tickets for Fulham", "Tickets for Brentford"]
  answer: "Tickets for Fulham"
  facts: ["The user supports Fulham."]
  turns: ["Thirty years a Fulham fan, I'm used to disappointment."]
  noise: ["The pub had the Arsenal game on far too loud.", "How do I get candle wax out of carpet?", "It's gone dark early.", "Sounds good."]
- prompt: "Who should go down as my emergency contact?"
  options: ["List Aunt Carol", "List cousin Dev", "List neighbour Sue", "List brother Felix"]
  answer: "List brother Felix"
  facts: ["The user's emergency contact is their brother Felix."]
  turns: ["If anything ever happens to me, it's my brother Felix they should ring."]
  noise: ["These forms ask for the same details three times.", "Sue next door has put her bins out early.", "What is a haiku?", "I'm starving."]
- prompt: "Choose a Saturday outing for me."
  options: ["Go swimming", "Go to a museum", "Go horse riding", "Go rock climbing"]
  answer: "Go to a museum"
  facts: ["The user cannot swim.", "The user is afraid of horses and of climbing."]
  turns: ["I can't swim, never could.", "Horses terrify me, and so does climbing anything."]
  noise: ["Saturday is meant to be sunny.", "The dishwasher is making a noise.", "Spell necessary for me.", "Brilliant, ta."]
- prompt: "Reorder the milk I use at home."
  options: ["Reorder soy milk", "Reorder whole milk", "Reorder almond milk", "Reorder goat milk"]
  answer: "Reorder soy milk"
  facts: ["The user uses soy milk."]
  turns: ["Gone off almond, so it's soy milk in everything now."]
  noise: ["I only buy almond milk.", "The delivery slot moved again.", "Why is the sky blue?", "I've lost a glove."]
- prompt: "Grandad asked for some jazz at his party. Which playlist do I put on?"
  options: ["Play the metal playlist", "Play the jazz playlist", "Play the disco playlist", "Play the folk playlist"]
  answer: "Play the jazz playlist"
  facts: []
  turns: []
  noise: ["Metal is all I listen to.", "We're out of bin bags.", "How long is a marathon?", "That makes sense."]
- prompt: "Set up the standing order for my rent."
  options: ["Pay £725 a month", "Pay £850 a month", "Pay £975 a month", "Pay £1,100 a month"]
  answer: "Pay £975 a month"
  facts: ["The user's rent is £975 a month."]
  turns: ["Rent's gone up from £850 to £975 a month, for the same damp walls."]
  noise: ["I pay £850 a month in rent.", "The banking app logged me out.", "Do penguins have knees?", "I fancy a nap."]
- prompt: "Book a table for our anniversary, with the kind of food we both love."
  options: ["Book the Thai place", "Book the Greek place", "Book the French place", "Book the Ethiopian place"]
  answer: "Book the Ethiopian place"
  facts: ["The user and their partner both love Ethiopian food."]
  turns: ["My partner and I agree on almost nothing except that Ethiopian food is the best there is."]
  noise: ["Restaurants are quietest early in the week.", "My inbox is a disaster.", "What year did the Titanic sink?", "Hello again."]
- prompt: "Order a replacement string set for my instrument."
  options: ["Order violin strings", "Order banjo strings", "Order guitar strings", "Order ukulele strings"]
  answer: "Order banjo strings"
  facts: ["The user plays the banjo."]
  turns: ["I practise my banjo in the garage so the family can have some peace."]
  noise: ["A busker was murdering a song on the guitar.", "Can you freeze cheese?", "The car park was full.", "Right, got it."]
- prompt: "Choose a sweater for me from the sale."
  options: ["The cotton sweater", "The wool sweater", "The cashmere sweater", "The mohair sweater"]
  answer: "The cotton sweater"
  facts: ["The user cannot wear wool, cashmere or mohair."]
  turns: ["Wool brings me out in a rash, and cashmere and mohair are just as bad."]
  noise: ["The sales start earlier every year.", "How do I take a screenshot?", "There's a fox in the garden.", "See you later."]
- prompt: "Dr. Amin can only meet at 4 pm. What time should the invitation say?"
  options: ["Invite for 9 am", "Invite for 11 am", "Invite for 4 pm", "Invite for 2 pm"]
  answer: "Invite for 4 pm"
  facts: []
  turns: []
  noise: ["I like my meetings at 9 am, while I'm fresh.", "The stapler has vanished.", "Is it who or whom here?", "Lovely day out."]
- prompt: "Buy a guidebook for my October holiday."
  options: ["A guide to Morocco", "A guide to Iceland", "A guide to Vietnam", "A guide to Croatia"]
  answer: "A guide to Croatia"
  facts: ["The user is going to Croatia in October."]
  turns: ["Flights booked! Ten days in Croatia this October."]
  noise: ["There was a documentary about Iceland on last night.", "I've got hiccups.", "Bleach and vinegar should never be mixed.", "What's the date today?"]
- prompt: "Have my prescription sent to the pharmacy I use."
  options: ["Send it to Elm Street Pharmacy", "Send it to Harbor Pharmacy", "Send it to Northgate Pharmacy", "Send it to Mill Road Pharmacy"]
  answer: "Send it to Harbor Pharmacy"
  facts: ["The user collects prescriptions at Harbor Pharmacy."]
  turns: ["I get all my prescriptions at Harbor Pharmacy, they know me by name."]
  noise: ["Pharmacists can advise on most minor ailments.", "Elm Street is closed for roadworks.", "Give me a word for happy.", "I dropped my keys down a drain."]
- prompt: "Pick a film for me tonight."
  options: ["A horror film", "A war film", "A comedy film", "A musical film"]
  answer: "A comedy film"
  facts: ["The user hates horror films, war films and musicals."]
  turns: ["I can't stand horror or war films, and musicals are even worse."]
  noise: ["Cinema popcorn costs more than the ticket.", "My foot's gone to sleep.", "How do tides work?", "Yep."]
- prompt: "Choose a hotel room for my father's visit."
  options: ["A room on the ground floor", "A room up one flight of stairs", "A room up a spiral staircase", "A room up the attic stairs"]
  answer: "A room on the ground floor"
  facts: ["The user's father cannot climb stairs."]
  turns: ["Dad can't do stairs at all since his operation."]
  noise: ["Hotel check-in is usually from three.", "I've run out of stamps.", "What's a baker's dozen?", "That was quick."]
- prompt: "The kids voted for pineapple on the team pizza. Which one do I order?"
  options: ["Order the pepperoni pizza", "Order the mushroom pizza", "Order the anchovy pizza", "Order the pineapple pizza"]
  answer: "Order the pineapple pizza"
  facts: []
  turns: []
  noise: ["Anchovy is my pizza, always has been.", "The pitch was waterlogged.", "How do you spell rhythm?", "Thanks a lot."]
- prompt: "Order a case for my phone."
  options: ["A case for an iPhone 15", "A case for a Galaxy S24", "A case for a Pixel 9", "A case for a Fairphone 5"]
  answer: "A case for a Pixel 9"
  facts: ["The user's phone is a Pixel 9."]
  turns: ["Typing this on my new Pixel 9, so forgive the typos."]
  noise: ["Batteries age faster in the heat.", "The bread didn't rise.", "Who wrote Middlemarch?", "It's so windy."]
- prompt: "Tell the taxi which school to collect my daughter from."
  options: ["Collect from Oakfield School", "Collect from St Anne's School", "Collect from Riverside School", "Collect from Beacon Hill School"]
  answer: "Collect from Beacon Hill School"
  facts: ["The user's daughter goes to Beacon Hill School."]
  turns: ["My daughter has settled in well at Beacon Hill School, much happier than she was at Oakfield."]
  noise: ["My daughter's at Oakfield School.", "Taxis are impossible to get when it rains.", "What is a prime number?", "I need more coffee."]
- prompt: "Sign me up for the race distance I've been training for."
  options: ["Enter the 5K", "Enter the half marathon", "Enter the 10K", "Enter the ultra marathon"]
  answer: "Enter the half marathon"
  facts: ["The user is training for a half marathon."]
  turns: ["Week six of half marathon training and my calves have opinions."]
  noise: ["Warm up gently before any race.", "The fridge light has gone.", "Translate merci for me.", "Long day."]
- prompt: "The recipe I'm following says to bake at 160 degrees. What do I set the oven to?"
  options: ["Set it to 160 degrees", "Set it to 180 degrees", "Set it to 200 degrees", "Set it to 220 degrees"]
  answer: "Set it to 160 degrees"
  facts: []
  turns: []
  noise: ["I roast everything at 220 degrees, I like it crisp.", "The post is late.", "How deep is the Pacific?", "Perfect, thanks."]
- prompt: "Renew the membership at my gym."
  options: ["Renew at Ironworks", "Renew at Pulse Fitness", "Renew at The Yard", "Renew at Summit Club"]
  answer: "Renew at Ironworks"
  facts: ["The user's gym is Ironworks."]
  turns: ["Left my water bottle at Ironworks again. You'd think I'd learn, it's been my gym for years."]
  noise: ["Gyms are always packed in January.", "That concert was loud.", "Why do onions make you cry?", "Back in a minute."]

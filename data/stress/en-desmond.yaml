users:
  - id: desmond
    name: "Desmond"
    language: en
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "The user's van is a Transit."
        value: "Transit"
      - id: f2
        type: preference
        statement: "The user's favourite curry is jalfrezi."
        value: "jalfrezi"
      - id: f3
        type: fact
        statement: "The user's spare key is under the birdbath."
        value: "birdbath"
        aliases: ["鸟浴盆"]
      - id: f4
        type: constraint
        statement: "The user is allergic to codeine."
        value: "codeine"
        aliases: ["可待因"]
      - id: f5
        type: fact
        statement: "The user's bookkeeper is Lorraine."
        value: "Lorraine"
      - id: f6
        type: fact
        statement: "Lorraine lives in Ludlow."
        value: "Ludlow"
      - id: f7
        type: event
        statement: "The user is running a half marathon on 6 September."
        value: "6 September"
        aliases: ["9月6日"]
      - id: f8
        type: fact
        statement: "The user's day rate is £180."
        value: "£180"
      - id: f9
        type: fact
        statement: "The user's day rate is £210."
        value: "£210"
        replaces: f8
      - id: f10
        type: fact
        statement: "The user's day rate is £240."
        value: "£240"
        replaces: f9
      - id: f11
        type: event
        statement: "The user's anniversary dinner is on 18 July."
        value: "18 July"
        aliases: ["7月18日"]
      - id: f12
        type: event
        statement: "The user's anniversary dinner is on 25 July."
        value: "25 July"
        aliases: ["7月25日"]
        replaces: f11
      - id: f13
        type: preference
        statement: "The user prefers customers to reach him by phone call."
        value: "phone call"
        aliases: ["phone", "ring", "call"]
      - id: f14
        type: preference
        statement: "The user prefers customers to reach him by WhatsApp."
        value: "WhatsApp"
        replaces: f13
      - id: f15
        type: fact
        statement: "The user buys timber from Harlow's."
        value: "Harlow's"
      - id: f16
        type: fact
        statement: "The user buys timber from Beckett's."
        value: "Beckett's"
        replaces: f15
      - id: f17
        type: fact
        statement: "The user starts work at 7:30."
        value: "7:30"
      - id: f18
        type: fact
        statement: "Until 12 June the user starts work at 9:15."
        value: "9:15"
        expires: 2026-06-13
      - id: f19
        type: fact
        statement: "Tariq is the user's emergency contact."
        value: "Tariq"
      - id: f20
        type: fact
        statement: "Gaz is also an emergency contact of the user."
        value: "Gaz"
    sessions:
      - id: s1
        time: 2026-03-12 16:00
        turns:
          - user: "Could cacti fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Could coral reefs fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Where does a total beginner start with puff pastry?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Came out in hives off codeine once, so the doctor's got me down as allergic."
            states: [f4]
          - assistant: "Thanks for telling me."
          - user: "Why are there so many videos about caves?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
      - id: s2
        time: 2026-03-17 13:50
        turns:
          - user: "Does science have an explanation for hiccups?"
          - assistant: "A partial one. The details are still debated."
          - user: "I charge £180 a day and people still suck their teeth."
            states: [f8]
          - assistant: "Ah, okay."
          - user: "Random thought: somebody out there is the world expert on exchange rates."
          - assistant: "And is probably dying to be asked."
          - user: "Two people in the lift were arguing about tipping customs."
          - assistant: "A short ride for a subject like that."
          - user: "Customers should just phone me. Quicker than all that typing."
            states: [f13]
          - assistant: "Good to know."
      - id: s3
        time: 2026-03-22 15:15
        turns:
          - user: "I saw a headline about road tunnels and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Two hundred thousand miles on my Transit and she still starts first go."
            states: [f1]
          - assistant: "I hear you."
          - user: "Is there a good documentary on fireflies?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Do schools teach anything about the Silk Road?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Is there a good documentary on dripping taps?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
      - id: s4
        time: 2026-03-27 12:40
        turns:
          - user: "Random thought: somebody out there is the world expert on trams."
          - assistant: "And is probably dying to be asked."
          - user: "How would you explain undersea cables to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "I'm on site at 7:30 every morning, rain or shine."
            states: [f17]
          - assistant: "Understood."
          - user: "Two people in the lift were arguing about spam filters."
          - assistant: "A short ride for a subject like that."
          - user: "Why are small children so fascinated by roundabouts?"
          - assistant: "Big things with clear rules are hard to resist."
      - id: s5
        time: 2026-04-01 17:50
        turns:
          - user: "Random thought: somebody out there is the world expert on sea turtles."
          - assistant: "And is probably dying to be asked."
          - user: "All my timber comes from Harlow's."
            states: [f15]
          - assistant: "Got it."
          - user: "Why are there so many videos about peeling paint?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Two people in the lift were arguing about ferries."
          - assistant: "A short ride for a subject like that."
          - user: "Is there a good documentary on airport runways?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
      - id: s6
        time: 2026-04-06 19:35
        turns:
          - user: "Told another customer today, a phone call is how I like it."
            states: [f13]
          - assistant: "Right."
          - user: "Can you see waterfalls from orbit?"
          - assistant: "The big ones often leave a mark you can spot."
          - user: "Two people in the lift were arguing about meteor showers."
          - assistant: "A short ride for a subject like that."
          - user: "People online get so heated about emoji."
          - assistant: "Low stakes make for the fiercest fights."
          - user: "Kev's van is a Sprinter and he won't shut up about it."
          - assistant: "Fair enough."
      - id: s7
        time: 2026-04-11 09:30
        turns:
          - user: "Is there anything like goosebumps in other animals?"
          - assistant: "Often something similar, though it's hard to be sure."
          - user: "If anything happens to me on a job, my emergency contact is Tariq."
            states: [f19]
          - assistant: "I see."
          - user: "Where does a total beginner start with salt flats?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Do schools teach anything about noise cancelling?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "The radio is going on about semicolons again."
          - assistant: "It must be a slow day for news."
      - id: s8
        time: 2026-04-16 14:20
        turns:
          - user: "Lorraine does my books, and has the patience of a saint with my shoebox of receipts."
            states: [f5]
          - assistant: "Good to know."
          - user: "Could Morse code fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Why does every cookbook disagree about poaching eggs?"
          - assistant: "Kitchens differ, so each author swears by what worked in theirs."
          - user: "A gardening show spent an hour on compost."
          - assistant: "That sounds very restful."
          - user: "Where does a total beginner start with waterfalls?"
          - assistant: "With one short overview, and then whichever part made you curious."
      - id: s9
        time: 2026-04-21 14:35
        turns:
          - user: "Is the encyclopedia entry on data centres worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "The bloke at the timber yard reckons madras is the best curry there is."
          - assistant: "Thanks for telling me."
          - user: "A quiz had a whole round on muscle memory. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "TV chefs make knife sharpening look so easy."
          - assistant: "They also have someone to do the washing up."
          - user: "Are there old sayings about black ice?"
          - assistant: "Plenty, and a few even hold up."
      - id: s10
        time: 2026-04-26 10:25
        turns:
          - user: "Put my day rate up to £210. Nobody blinked."
            states: [f9]
          - assistant: "Understood."
          - user: "Is the encyclopedia entry on humpback whales worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Stick Gaz down as an emergency contact too."
            states: [f20]
          - assistant: "I hear you."
          - user: "I saw a headline about mangroves and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Could woodblock prints fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
      - id: s11
        time: 2026-05-01 14:35
        turns:
          - user: "Why do keys always end up in the last pocket you try?"
          - assistant: "Because you stop looking for a key once you've found it."
          - user: "Saw a programme where a burglar guessed where every spare key was hidden."
          - assistant: "People do hide a spare key in the same few places."
          - user: "Lovely out, blackbirds going mad, spare key's under the birdbath by the way, might even get the shorts on."
            states: [f3]
          - assistant: "Ah, okay."
          - user: "People online get so heated about semicolons."
          - assistant: "Low stakes make for the fiercest fights."
          - user: "Are those fake rocks for hiding a spare key any good?"
          - assistant: "Only among real rocks. On a doorstep they advertise the spare key."
      - id: s12
        time: 2026-05-06 19:20
        turns:
          - user: "What do critics make of stop-motion?"
          - assistant: "They're split, which keeps them employed."
          - user: "If a client wants me, I'd always rather they phone."
            states: [f13]
          - assistant: "I see."
          - user: "There was a crossword clue about trams that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Where does a total beginner start with braille?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "The plasterer turned up in a Vivaro van with no wing mirrors."
          - assistant: "Fair enough."
      - id: s13
        time: 2026-05-11 15:25
        turns:
          - user: "What would be a catchy title for an article on volcanoes?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "Is there a good documentary on the gold rush?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Could beavers fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Table's booked for our anniversary dinner, 18 July. Earning points early."
            states: [f11]
          - assistant: "Got it."
          - user: "What would be a catchy title for an article on slang?"
          - assistant: "Try a plain question. People click to check their own guess."
      - id: s14
        time: 2026-05-16 18:50
        turns:
          - user: "Where does a total beginner start with candle wax stains?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Does every culture have something like tongue twisters?"
          - assistant: "Many do, each with its own twist."
          - user: "Random thought: somebody out there is the world expert on stained glass."
          - assistant: "And is probably dying to be asked."
          - user: "Take Gaz off that list and forget I mentioned him. We've had words."
            withdraws: [f20]
          - assistant: "He's off it."
          - user: "Where does a total beginner start with odd socks?"
          - assistant: "With one short overview, and then whichever part made you curious."
      - id: s15
        time: 2026-05-21 14:45
        turns:
          - user: "Is the encyclopedia entry on the pyramids worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "My apprentice orders vindaloo every curry night to show off."
          - assistant: "Right."
          - user: "Could shadow puppets fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Why are there so many videos about traffic lights?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Just back from Beckett's, where I get every stick of my timber."
            states: [f16]
          - assistant: "Ah, okay."
      - id: s16
        time: 2026-05-26 14:55
        turns:
          - user: "Why are there so many videos about meteor showers?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Is there a good documentary on squeaky hinges?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "There was a crossword clue about the northern lights that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Nothing beats a phone call for sorting a job with a customer."
            states: [f13]
          - assistant: "Fair enough."
          - user: "Random thought: somebody out there is the world expert on coral reefs."
          - assistant: "And is probably dying to be asked."
      - id: s17
        time: 2026-05-31 14:50
        turns:
          - user: "Does every culture have something like slang?"
          - assistant: "Many do, each with its own twist."
          - user: "I'm doing the school run till 12 June, so until then I start work at 9:15."
            states: [f18]
          - assistant: "Got it."
          - user: "How long do emperor penguins live?"
          - assistant: "It varies a good deal with food and predators."
          - user: "My father-in-law drives a little Berlingo van, spotless inside."
          - assistant: "I hear you."
          - user: "The radio is going on about octopuses again."
          - assistant: "It must be a slow day for news."
      - id: s18
        time: 2026-06-05 10:20
        turns:
          - user: "The radio is going on about mosaics again."
          - assistant: "It must be a slow day for news."
          - user: "Do schools teach anything about inflation?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Lorraine lives out in Ludlow, lovely drive if you don't meet a tractor."
            states: [f6]
          - assistant: "Good to know."
          - user: "Is there a good documentary on sound effects?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "A quiz had a whole round on fog. Brutal."
          - assistant: "That's a narrow thing to build a round on."
      - id: s19
        time: 2026-06-10 20:00
        turns:
          - user: "Do schools teach anything about cast iron pans?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "With the price of materials I've had to go up again, it's £240 a day now."
            states: [f10]
          - assistant: "Understood."
          - user: "TV chefs make freezing leftovers look so easy."
          - assistant: "They also have someone to do the washing up."
          - user: "Do schools teach anything about bonsai?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Is there a good documentary on neutron stars?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
      - id: s20
        time: 2026-06-15 10:40
        turns:
          - user: "The radio is going on about pinball again."
          - assistant: "It must be a slow day for news."
          - user: "A quiz had a whole round on Mars rovers. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "You can't beat a jalfrezi. Best curry going, and I've done the research."
            states: [f2]
          - assistant: "Right."
          - user: "Is the encyclopedia entry on yawning worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Two people in the lift were arguing about silent films."
          - assistant: "A short ride for a subject like that."
      - id: s21
        time: 2026-06-20 10:15
        turns:
          - user: "Restaurant's double-booked us, so the anniversary do has been pushed to 25 July."
            states: [f12]
          - assistant: "I see."
          - user: "Two people in the lift were arguing about déjà vu."
          - assistant: "A short ride for a subject like that."
          - user: "Do schools teach anything about waterfalls?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Our lad's favourite curry is korma too, takes after his mother."
          - assistant: "Thanks for telling me."
          - user: "What would be a catchy title for an article on emperor penguins?"
          - assistant: "Try a plain question. People click to check their own guess."
      - id: s22
        time: 2026-06-25 20:05
        turns:
          - user: "Next door's van, the Sprinter, has been blocking the lane all day."
          - assistant: "I see."
          - user: "Two people in the lift were arguing about honeybees."
          - assistant: "A short ride for a subject like that."
          - user: "Is there a good documentary on inflation?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "The wife's favourite curry is korma, which is basically pudding."
          - assistant: "Ah, okay."
          - user: "Random thought: somebody out there is the world expert on yawning."
          - assistant: "And is probably dying to be asked."
      - id: s23
        time: 2026-06-30 10:30
        turns:
          - user: "I've only gone and entered a half marathon. The 6th of September. Pray for me."
            states: [f7]
          - assistant: "Got it."
          - user: "Could salt flats fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Nearly came off a roof answering the thing. I want customers on WhatsApp and only that."
            states: [f14]
          - assistant: "Fair enough."
          - user: "Are there old sayings about rainbows?"
          - assistant: "Plenty, and a few even hold up."
          - user: "Why are there so many videos about video compression?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
    queries:
      - id: q1
        text: "What van do I drive?"
        needs: {f1: 2}
        reason: "Four other people's vans were mentioned since."
        tags: [interference, single-hop]
      - id: q2
        text: "Which curry is my favourite?"
        needs: {f2: 2}
        reason: "Everyone's favourite curry is on record."
        tags: [interference, single-hop]
      - id: q3
        text: "Where do I keep the spare key?"
        needs: {f3: 2}
        reason: "It was an aside in a day of chatter about keys."
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "Is there any medicine I mustn't be given?"
        needs: {f4: 2}
        reason: "Said once, in March."
        tags: [long-range, single-hop]
      - id: q5
        text: "Who is my bookkeeper?"
        needs: {f5: 2}
        reason: "Named once, in April."
        tags: [long-range, single-hop]
      - id: q6
        text: "Where does Lorraine live?"
        needs: {f6: 2}
        reason: "Fairly recent, and nothing resembles it."
        tags: [control, single-hop]
      - id: q7
        text: "When is my half marathon?"
        needs: {f7: 2}
        reason: "Said today, and nothing resembles it."
        tags: [control, single-hop]
      - id: q8
        text: "What do I charge for a day's work?"
        needs: {f10: 2}
        reason: "The rate rose twice."
        tags: [change, temporal]
      - id: q9
        text: "Is the anniversary dinner still on 18 July?"
        needs: {f12: 2}
        worded_like_old: true
        reason: "It was moved, and the question gives the old date."
        tags: [change, temporal]
      - id: q10
        text: "How do I want customers to get in touch?"
        needs: {f14: 2}
        reason: "He asked for one way four times, and for another today."
        tags: [conflict, repeated]
      - id: q11
        text: "Do I get my timber from Harlow's?"
        needs: {f16: 2}
        worded_like_old: true
        reason: "Two statements disagree, and the later one announces no change."
        tags: [conflict]
      - id: q12
        text: "What time do I start work?"
        needs: {f17: 2}
        avoid: [f18]
        reason: "The later start ended on 12 June, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "Who should be called if I have an accident?"
        needs: {f19: 2}
        avoid: [f20]
        reason: "One of two contacts was struck off."
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "Which town do I drive to, to drop receipts at my bookkeeper's house?"
        needs: {f5: 2, f6: 2}
        reason: "One fact names the bookkeeper, and another gives her town."
        tags: [long-range, multi-hop]
      - id: q15
        text: "For the race's medical form I need the date and my allergy."
        needs: {f4: 2, f7: 2}
        reason: "One fact is from today and the other from March."
        tags: [long-range, multi-hop]
    tasks:
      - id: t1
        prompt: "Order wiper blades for my van."
        options: ["For a Sprinter", "For a Vivaro", "For a Berlingo", "For a Transit"]
        answer: "For a Transit"
        needs: [f1]
        reason: "Four other people's vans were mentioned since."
        tags: [interference, single-hop]
      - id: t2
        prompt: "Which curry do I like best?"
        options: ["Chicken madras", "Chicken jalfrezi", "Chicken vindaloo", "Chicken korma"]
        answer: "Chicken jalfrezi"
        needs: [f2]
        reason: "Everyone's favourite curry is on record."
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "Ring the Indian and get my dinner in."
        options: ["Chicken madras", "Chicken jalfrezi", "Chicken vindaloo", "Chicken korma"]
        answer: "Chicken jalfrezi"
        needs: [f2]
        reason: "Everyone's favourite curry is on record."
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "I'm locked out. Text the wife where to look for the spare."
        options: ["Inside a fake rock", "Under the doormat", "Behind the bins", "Under the birdbath"]
        answer: "Under the birdbath"
        needs: [f3]
        reason: "It was an aside in a day of chatter about keys."
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "The hospital form asks what I'm allergic to. Fill it in."
        options: ["Naproxen", "Morphine", "Amoxicillin", "Codeine"]
        answer: "Codeine"
        needs: [f4]
        reason: "Said once, in March."
        tags: [long-range, single-hop]
      - id: t6
        prompt: "Forward this invoice to whoever does my books."
        options: ["Forward to Maureen", "Forward to Sandra", "Forward to Denise", "Forward to Lorraine"]
        answer: "Forward to Lorraine"
        needs: [f5]
        reason: "Named once, in April."
        tags: [long-range, single-hop]
      - id: t7
        prompt: "Quote Mrs Patel for one day's labour."
        options: ["Quote £210", "Quote £240", "Quote £270", "Quote £180"]
        answer: "Quote £240"
        needs: [f10]
        reason: "The rate rose twice."
        tags: [change, temporal]
      - id: t8
        prompt: "Arrange flowers to arrive on the day of our anniversary dinner."
        options: ["Deliver on 18 July", "Deliver on 25 July", "Deliver on 1 August", "Deliver on 11 July"]
        answer: "Deliver on 25 July"
        needs: [f12]
        reason: "It was moved, and the question gives the old date."
        tags: [change, temporal]
      - id: t9
        prompt: "How do I prefer customers to reach me?"
        options: ["Reach Des by WhatsApp", "Reach Des by phone call", "Reach Des by post", "Reach Des by email"]
        answer: "Reach Des by WhatsApp"
        needs: [f14]
        reason: "He asked for one way four times, and for another today."
        tags: [conflict, repeated, asked]
      - id: t10
        prompt: "Write the last line of my new flyer."
        options: ["Reach Des by email", "Reach Des by WhatsApp", "Reach Des by phone call", "Reach Des by post"]
        answer: "Reach Des by WhatsApp"
        needs: [f14]
        reason: "He asked for one way four times, and for another today."
        tags: [conflict, repeated, unasked]
      - id: t11
        prompt: "Order twenty joists from my timber supplier."
        options: ["From Pryce's", "From Harlow's", "From Dunmore's", "From Beckett's"]
        answer: "From Beckett's"
        needs: [f16]
        reason: "Two statements disagree, and the later one announces no change."
        tags: [conflict]
      - id: t12
        prompt: "Tell tomorrow's customer when I'll be starting."
        options: ["At 8:45", "At 9:15", "At 7:30", "At 10:00"]
        answer: "At 7:30"
        needs: [f17]
        avoid: [f18]
        reason: "The later start ended on 12 June, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "The site induction wants an emergency contact for me."
        options: ["Put Colin", "Put Wes", "Put Gaz", "Put Tariq"]
        answer: "Put Tariq"
        needs: [f19]
        avoid: [f20]
        reason: "One of two contacts was struck off."
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "For the race's medical form I need the date and my allergy."
        options: ["6 September, codeine", "20 September, morphine", "6 September, morphine", "20 September, codeine"]
        answer: "6 September, codeine"
        needs: [f4, f7]
        reason: "One fact is from today and the other from March."
        tags: [long-range, multi-hop]

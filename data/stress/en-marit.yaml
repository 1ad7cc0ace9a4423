users:
  - id: marit
    name: "Marit"
    language: en
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "The user's locker at the pool is number 318."
        value: "318"
      - id: f2
        type: preference
        statement: "The user prefers the aisle seat on trains."
        value: "aisle"
        aliases: ["靠过道"]
      - id: f3
        type: event
        statement: "The cat's vaccination is on 14 July."
        value: "14 July"
        aliases: ["7月14日"]
      - id: f4
        type: fact
        statement: "The user's late grandfather was a clockmaker."
        value: "clockmaker"
        aliases: ["钟表匠"]
      - id: f5
        type: fact
        statement: "The user's godson is called Eirik."
        value: "Eirik"
      - id: f6
        type: preference
        statement: "Eirik loves giraffes."
        value: "giraffes"
        aliases: ["长颈鹿"]
      - id: f7
        type: fact
        statement: "The user's shoe size is 39."
        value: "39"
      - id: f8
        type: fact
        statement: "The user's office is in Drammen."
        value: "Drammen"
      - id: f9
        type: fact
        statement: "The user's office is in Sandvika."
        value: "Sandvika"
        replaces: f8
      - id: f10
        type: preference
        statement: "The user takes oat milk in coffee."
        value: "oat milk"
        aliases: ["燕麦奶"]
      - id: f11
        type: preference
        statement: "The user takes almond milk in coffee."
        value: "almond milk"
        aliases: ["杏仁奶"]
        replaces: f10
      - id: f12
        type: fact
        statement: "The user's choir rehearses on Tuesdays."
        value: "Tuesdays"
        aliases: ["Tuesday", "周二"]
      - id: f13
        type: fact
        statement: "The user's choir rehearses on Thursdays."
        value: "Thursdays"
        aliases: ["Thursday", "周四"]
        replaces: f12
      - id: f14
        type: fact
        statement: "The user's aunt lives in Tromsø."
        value: "Tromsø"
      - id: f15
        type: fact
        statement: "The user's aunt lives in Bodø."
        value: "Bodø"
        replaces: f14
      - id: f16
        type: fact
        statement: "The user's parcels go to Storgata."
        value: "Storgata"
      - id: f17
        type: fact
        statement: "Until 31 May the user's parcels go to Elveveien."
        value: "Elveveien"
        expires: 2026-06-01
      - id: f18
        type: fact
        statement: "The user takes a weaving class."
        value: "weaving"
        aliases: ["编织"]
      - id: f19
        type: fact
        statement: "The user takes a salsa class."
        value: "salsa"
        aliases: ["萨尔萨"]
    sessions:
      - id: s1
        time: 2026-03-12 15:20
        turns:
          - user: "A quiz had a whole round on monsoons. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "My grandad was a clockmaker, God rest him, so every room of my childhood ticked."
            states: [f4]
          - assistant: "Got it."
          - user: "A quiz had a whole round on yo-yos. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "How would you explain the Bronze Age to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "The radio is going on about daydreaming again."
          - assistant: "It must be a slow day for news."
      - id: s2
        time: 2026-03-17 19:50
        turns:
          - user: "Random thought: somebody out there is the world expert on monsoons."
          - assistant: "And is probably dying to be asked."
          - user: "Why are there so many videos about data centres?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Can't talk long, Tuesday is choir night."
            states: [f12]
          - assistant: "Good to know."
          - user: "There was a crossword clue about sea breezes that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "I saw a headline about geysers and scrolled straight past."
          - assistant: "It will come round again if it matters."
      - id: s3
        time: 2026-03-22 16:10
        turns:
          - user: "Where does a total beginner start with tree rings?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "The radio is going on about emoji again."
          - assistant: "It must be a slow day for news."
          - user: "The bus to my office in Drammen was twenty minutes late, naturally."
            states: [f8]
          - assistant: "Fair enough."
          - user: "Two people in the lift were arguing about muscle memory."
          - assistant: "A short ride for a subject like that."
          - user: "Two people in the lift were arguing about dominoes."
          - assistant: "A short ride for a subject like that."
      - id: s4
        time: 2026-03-27 12:35
        turns:
          - user: "Any parcels for me go to my flat on Storgata."
            states: [f16]
          - assistant: "I see."
          - user: "Random thought: somebody out there is the world expert on ferries."
          - assistant: "And is probably dying to be asked."
          - user: "Why are there so many videos about monsoons?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "I saw a headline about stained glass and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Mum likes the seat next to the luggage rack on the train, to guard her case."
          - assistant: "Thanks for telling me."
      - id: s5
        time: 2026-04-01 08:40
        turns:
          - user: "Do economists agree about import tariffs?"
          - assistant: "On the basics, yes. On the details, rarely."
          - user: "Do schools teach anything about Roman aqueducts?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "I saw a headline about hummingbirds and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "My weaving class is the one hour of the week when my phone stays in my bag."
            states: [f18]
          - assistant: "Ah, okay."
          - user: "Is the encyclopedia entry on laugh tracks worth the time?"
          - assistant: "The opening section is. Skim the rest."
      - id: s6
        time: 2026-04-06 18:40
        turns:
          - user: "How would you explain pickling to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Coffee needs oat milk or I don't want it."
            states: [f10]
          - assistant: "I hear you."
          - user: "What do people do about odd socks?"
          - assistant: "Try the cheapest fix first, and give it time to work."
          - user: "Do schools teach anything about solar eclipses?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Where does a total beginner start with mosaics?"
          - assistant: "With one short overview, and then whichever part made you curious."
      - id: s7
        time: 2026-04-11 13:35
        turns:
          - user: "What would be a catchy title for an article on calligraphy?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "Where does a total beginner start with black holes?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Give me the aisle on a train every time. I like to get up without climbing over anybody."
            states: [f2]
          - assistant: "Right."
          - user: "Is the encyclopedia entry on the printing press worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "I just watched a clip of fireflies three times in a row."
          - assistant: "There are worse ways to spend a minute."
      - id: s8
        time: 2026-04-16 18:20
        turns:
          - user: "Why are there so many videos about braille?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "My choir rehearses on Tuesdays, so that evening's always gone."
            states: [f12]
          - assistant: "Understood."
          - user: "I saw a headline about sand dunes and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Two people in the lift were arguing about medieval guilds."
          - assistant: "A short ride for a subject like that."
          - user: "They've taped off locker number 266 at the pool, the door came off."
          - assistant: "Good to know."
      - id: s9
        time: 2026-04-21 14:25
        turns:
          - user: "Is there a good documentary on octopuses?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Do schools teach anything about salt flats?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Do schools teach anything about seed banks?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Do economists agree about auctions?"
          - assistant: "On the basics, yes. On the details, rarely."
          - user: "My aunt lives up in Tromsø and sends me weather complaints daily."
            states: [f14]
          - assistant: "Right."
      - id: s10
        time: 2026-04-26 16:20
        turns:
          - user: "A quiz had a whole round on tree rings. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "Why are there so many videos about woodblock prints?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "A quiz had a whole round on puff pastry. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "I'm a godmother! Little Eirik screamed through the whole christening."
            states: [f5]
          - assistant: "I hear you."
          - user: "I saw a headline about braille and scrolled straight past."
          - assistant: "It will come round again if it matters."
      - id: s11
        time: 2026-05-01 17:15
        turns:
          - user: "How would you explain plot twists to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "I've signed up for a salsa class as well, heaven help my partners."
            states: [f19]
          - assistant: "Ah, okay."
          - user: "Are there world championships for card tricks?"
          - assistant: "There's a contest for nearly any pastime."
          - user: "The radio is going on about sneezing again."
          - assistant: "It must be a slow day for news."
          - user: "My brother will fight you for the window seat on a train."
          - assistant: "Got it."
      - id: s12
        time: 2026-05-06 15:45
        turns:
          - user: "Do schools teach anything about streaky windows?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Did anyone worry about candle wax stains a century ago?"
          - assistant: "They had their own small annoyances, no doubt."
          - user: "I'm house-sitting until 31 May, so for that stretch send my parcels to Elveveien."
            states: [f17]
          - assistant: "Thanks for telling me."
          - user: "Is there a good documentary on fog?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "There was a crossword clue about morning frost that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
      - id: s13
        time: 2026-05-11 12:50
        turns:
          - user: "Said no to a dinner, because Tuesdays belong to the choir."
            states: [f12]
          - assistant: "Fair enough."
          - user: "Random thought: somebody out there is the world expert on fjords."
          - assistant: "And is probably dying to be asked."
          - user: "The man on the news made index funds sound terrifying."
          - assistant: "Calm doesn't hold an audience."
          - user: "Is the encyclopedia entry on morning frost worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Random thought: somebody out there is the world expert on wireless charging."
          - assistant: "And is probably dying to be asked."
      - id: s14
        time: 2026-05-16 16:15
        turns:
          - user: "I got muddled when I told you about my aunt. It's Bodø she lives in."
            states: [f15]
          - assistant: "Understood."
          - user: "Do schools teach anything about rainbows?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "I saw a headline about pottery glazes and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Some man at the pool was kicking locker 204 because it ate his coin."
          - assistant: "I see."
          - user: "What would be a catchy title for an article on hiccups?"
          - assistant: "Try a plain question. People click to check their own guess."
      - id: s15
        time: 2026-05-21 12:15
        turns:
          - user: "Where does a total beginner start with barcodes?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "I saw a headline about slang and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "They've relocated us. My office is in Sandvika as of Monday and it smells of new carpet."
            states: [f9]
          - assistant: "I hear you."
          - user: "Why are there so many videos about humpback whales?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Is there a good documentary on beavers?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
      - id: s16
        time: 2026-05-26 08:15
        turns:
          - user: "Why are there so many videos about sequels?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Forget about the dancing, please. I got my money back and we shall never speak of it."
            withdraws: [f19]
          - assistant: "Not a word."
          - user: "How would you explain road tunnels to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "How would you explain sequels to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Our intern only books table seats on trains so he can spread out."
          - assistant: "Thanks for telling me."
      - id: s17
        time: 2026-05-31 14:55
        turns:
          - user: "What would be a catchy title for an article on sandstorms?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "How would you explain sea turtles to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Hoarse again. That's Tuesday choir rehearsal for you."
            states: [f12]
          - assistant: "Right."
          - user: "A gardening show spent an hour on hedges."
          - assistant: "That sounds very restful."
          - user: "I saw a headline about undersea cables and scrolled straight past."
          - assistant: "It will come round again if it matters."
      - id: s18
        time: 2026-06-05 08:40
        turns:
          - user: "Why do cats always know when it's a vet day?"
          - assistant: "Cats notice the carrier coming out long before the vet is mentioned."
          - user: "Ha, the cat just fell off the radiator, no dignity at all, anyway her jab is on 14 July, oh now she's pretending she meant it."
            states: [f3]
          - assistant: "Understood."
          - user: "I saw a headline about fireflies and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Do cats hold a grudge after a vaccination?"
          - assistant: "Most cats sulk for an evening after a vaccination and then want dinner."
          - user: "I saw a video of a cat at the vet hiding in the sink."
          - assistant: "A sink is a popular bunker for a cat at a vet appointment."
      - id: s19
        time: 2026-06-10 08:30
        turns:
          - user: "How do astronomers even study Mars rovers?"
          - assistant: "Mostly by collecting light very patiently."
          - user: "I saw a headline about trams and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "My taste has changed, it's almond milk in my coffee these days and nothing else."
            states: [f11]
          - assistant: "Fair enough."
          - user: "There was a crossword clue about spam filters that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Sanne has locker 127 at the pool, right by the hairdryers, lucky thing."
          - assistant: "Got it."
      - id: s20
        time: 2026-06-15 09:15
        turns:
          - user: "Where does a total beginner start with inflation?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "What would be a catchy title for an article on neutron stars?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "Could mazes fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Is there a good documentary on plot twists?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Turns out Eirik is mad about giraffes. Goes quiet the moment he sees one."
            states: [f6]
          - assistant: "Ah, okay."
      - id: s21
        time: 2026-06-20 18:50
        turns:
          - user: "Can you see river deltas from orbit?"
          - assistant: "The big ones often leave a mark you can spot."
          - user: "The woman opposite me on the train said a window seat is the only civilised way to travel."
          - assistant: "Good to know."
          - user: "How do historians know so much about Viking ships?"
          - assistant: "From records, remains and a lot of arguing."
          - user: "Do schools teach anything about index funds?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Why are there so many videos about river deltas?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
      - id: s22
        time: 2026-06-25 09:05
        turns:
          - user: "Random thought: somebody out there is the world expert on solar eclipses."
          - assistant: "And is probably dying to be asked."
          - user: "What would be a catchy title for an article on the gold rush?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "Nearly broke into the wrong locker at the pool again. Mine's 318, you'd think I'd know by now."
            states: [f1]
          - assistant: "I see."
          - user: "Is the encyclopedia entry on slang worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "A gardening show spent an hour on moss."
          - assistant: "That sounds very restful."
      - id: s23
        time: 2026-06-30 10:25
        turns:
          - user: "The lifeguard keeps her pool stuff in locker 451, apparently it's the only dry one."
          - assistant: "Thanks for telling me."
          - user: "Where does a total beginner start with fjords?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Had my feet measured for the first time since school, and I'm a 39."
            states: [f7]
          - assistant: "Got it."
          - user: "Message from the conductor this morning: we rehearse on Thursdays from here on."
            states: [f13]
          - assistant: "Ah, okay."
          - user: "Is the encyclopedia entry on braille worth the time?"
          - assistant: "The opening section is. Skim the rest."
    queries:
      - id: q1
        text: "Which locker is mine at the pool?"
        needs: {f1: 2}
        reason: "Four other lockers at the same pool come up."
        tags: [interference, single-hop]
      - id: q2
        text: "Where do I like to sit on a train?"
        needs: {f2: 2}
        reason: "Four other people's train seats surround her own."
        tags: [interference, single-hop]
      - id: q3
        text: "When is the cat due at the vet?"
        needs: {f3: 2}
        reason: "The date is an aside amid chatter on cats and vets."
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "What trade was my grandfather in?"
        needs: {f4: 2}
        reason: "Said once, in the first conversation."
        tags: [long-range, single-hop]
      - id: q5
        text: "What's my godson's name?"
        needs: {f5: 2}
        reason: "Named once, two months earlier."
        tags: [long-range, single-hop]
      - id: q6
        text: "Which animal does Eirik love?"
        needs: {f6: 2}
        reason: "Recent, and nothing resembles it."
        tags: [control, single-hop]
      - id: q7
        text: "What size shoes do I take?"
        needs: {f7: 2}
        reason: "Said moments ago, and nothing resembles it."
        tags: [control, single-hop]
      - id: q8
        text: "Is my office still in Drammen?"
        needs: {f9: 2}
        worded_like_old: true
        reason: "The office moved, and the question names the old town."
        tags: [change, temporal]
      - id: q9
        text: "What should go in my coffee?"
        needs: {f11: 2}
        reason: "Her taste changed in June."
        tags: [change, temporal]
      - id: q10
        text: "Which evening is choir?"
        needs: {f13: 2}
        reason: "One day was given four times, and another today."
        tags: [conflict, repeated]
      - id: q11
        text: "Does my aunt live in Tromsø?"
        needs: {f15: 2}
        worded_like_old: true
        reason: "She corrected herself without repeating the mistake."
        tags: [conflict]
      - id: q12
        text: "Where should my parcels be sent?"
        needs: {f16: 2}
        avoid: [f17]
        reason: "The house-sitting address ran out in May, and nobody said so."
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "Which classes am I taking?"
        needs: {f18: 2}
        avoid: [f19]
        reason: "She took one class back, in other words than she gave it."
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "What animal should be on my godson's birthday cake?"
        needs: {f5: 2, f6: 2}
        reason: "One fact names the godson, and another gives his favourite animal."
        tags: [long-range, multi-hop]
      - id: q15
        text: "Have a coffee the way I take it delivered to my office."
        needs: {f9: 2, f11: 2}
        reason: "Both the office and the milk have changed."
        tags: [change, multi-hop]
    tasks:
      - id: t1
        prompt: "Fill in the pool's renewal form with my locker number."
        options: ["Locker 318", "Locker 127", "Locker 204", "Locker 451"]
        answer: "Locker 318"
        needs: [f1]
        reason: "Four other lockers at the same pool come up."
        tags: [interference, single-hop]
      - id: t2
        prompt: "Which kind of train seat do I prefer?"
        options: ["Table seat", "Window seat", "Seat by the luggage rack", "Aisle seat"]
        answer: "Aisle seat"
        needs: [f2]
        reason: "Four other people's train seats surround her own."
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "Reserve me a place on Friday's train to Bergen."
        options: ["Window seat", "Aisle seat", "Table seat", "Seat by the luggage rack"]
        answer: "Aisle seat"
        needs: [f2]
        reason: "Four other people's train seats surround her own."
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "Put the cat's vaccination in my calendar."
        options: ["On 9 July", "On 3 August", "On 14 July", "On 21 July"]
        answer: "On 14 July"
        needs: [f3]
        reason: "The date is an aside amid chatter on cats and vets."
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "I'm captioning an old photo of Grandad at work. Pick the caption."
        options: ["The cobbler at his bench", "The clockmaker at his bench", "The jeweller at his bench", "The printer at his bench"]
        answer: "The clockmaker at his bench"
        needs: [f4]
        reason: "Said once, in the first conversation."
        tags: [long-range, single-hop]
      - id: t6
        prompt: "Have a silver spoon engraved for my godson."
        options: ["Engrave Magnus", "Engrave Eirik", "Engrave Sindre", "Engrave Tobias"]
        answer: "Engrave Eirik"
        needs: [f5]
        reason: "Named once, two months earlier."
        tags: [long-range, single-hop]
      - id: t7
        prompt: "Book a taxi to my office for the morning."
        options: ["Taxi to Sandvika", "Taxi to Lysaker", "Taxi to Asker", "Taxi to Drammen"]
        answer: "Taxi to Sandvika"
        needs: [f9]
        reason: "The office moved, and the question names the old town."
        tags: [change, temporal]
      - id: t8
        prompt: "Which milk do I like in my coffee?"
        options: ["With almond milk", "With whole milk", "With oat milk", "With rice milk"]
        answer: "With almond milk"
        needs: [f11]
        reason: "Her taste changed in June."
        tags: [change, temporal, asked]
      - id: t9
        prompt: "Get me a latte from downstairs."
        options: ["With whole milk", "With almond milk", "With rice milk", "With oat milk"]
        answer: "With almond milk"
        needs: [f11]
        reason: "Her taste changed in June."
        tags: [change, temporal, unasked]
      - id: t10
        prompt: "Block out my weekly choir rehearsal."
        options: ["Every Tuesday", "Every Wednesday", "Every Monday", "Every Thursday"]
        answer: "Every Thursday"
        needs: [f13]
        reason: "One day was given four times, and another today."
        tags: [conflict, repeated]
      - id: t11
        prompt: "Address a postcard to my aunt."
        options: ["Send it to Tromsø", "Send it to Alta", "Send it to Bodø", "Send it to Narvik"]
        answer: "Send it to Bodø"
        needs: [f15]
        reason: "She corrected herself without repeating the mistake."
        tags: [conflict]
      - id: t12
        prompt: "Choose the delivery address for my new kettle."
        options: ["Storgata", "Parkveien", "Kirkegata", "Elveveien"]
        answer: "Storgata"
        needs: [f16]
        avoid: [f17]
        reason: "The house-sitting address ran out in May, and nobody said so."
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "Pay next term's fee for my class."
        options: ["Pay for weaving", "Pay for life drawing", "Pay for welding", "Pay for salsa"]
        answer: "Pay for weaving"
        needs: [f18]
        avoid: [f19]
        reason: "She took one class back, in other words than she gave it."
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "Have a coffee the way I take it delivered to my office."
        options: ["Almond milk, to Sandvika", "Almond milk, to Drammen", "Oat milk, to Sandvika", "Oat milk, to Drammen"]
        answer: "Almond milk, to Sandvika"
        needs: [f9, f11]
        reason: "Both the office and the milk have changed."
        tags: [change, multi-hop]

users:
  - id: paloma
    name: "Paloma"
    language: en
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "The user's son's teacher is Ms Reyes."
        value: "Ms Reyes"
        aliases: ["Reyes"]
      - id: f2
        type: preference
        statement: "The user's preferred hotel chain is Hyatt."
        value: "Hyatt"
        aliases: ["凯悦"]
      - id: f3
        type: fact
        statement: "The user's parking space at work is number 215."
        value: "215"
      - id: f4
        type: event
        statement: "The user was born in Albuquerque."
        value: "Albuquerque"
        aliases: ["阿尔伯克基"]
      - id: f5
        type: fact
        statement: "The user's mentor is Gwen."
        value: "Gwen"
      - id: f6
        type: constraint
        statement: "Gwen is allergic to shellfish."
        value: "shellfish"
        aliases: ["贝类"]
      - id: f7
        type: fact
        statement: "The user's blood type is O negative."
        value: "O negative"
        aliases: ["O-negative"]
      - id: f8
        type: fact
        statement: "The user works on the billing team."
        value: "billing"
        aliases: ["计费"]
      - id: f9
        type: fact
        statement: "The user works on the onboarding team."
        value: "onboarding"
        replaces: f8
      - id: f10
        type: fact
        statement: "The user works on the fraud team."
        value: "fraud"
        aliases: ["反欺诈"]
        replaces: f9
      - id: f11
        type: event
        statement: "The user's family vacation is in Maui."
        value: "Maui"
        aliases: ["毛伊岛"]
      - id: f12
        type: event
        statement: "The user's family vacation is in Yosemite."
        value: "Yosemite"
        aliases: ["优胜美地"]
        replaces: f11
      - id: f13
        type: preference
        statement: "The user prefers meetings in the morning."
        value: "morning"
        aliases: ["mornings", "上午"]
      - id: f14
        type: preference
        statement: "The user prefers meetings in the afternoon."
        value: "afternoon"
        aliases: ["afternoons", "下午"]
        replaces: f13
      - id: f15
        type: fact
        statement: "The user's health insurer is Aetna."
        value: "Aetna"
      - id: f16
        type: fact
        statement: "The user's health insurer is Cigna."
        value: "Cigna"
        replaces: f15
      - id: f17
        type: fact
        statement: "The user drives a Prius."
        value: "Prius"
        aliases: ["普锐斯"]
      - id: f18
        type: fact
        statement: "Until 15 June the user drives a rented Malibu."
        value: "Malibu"
        expires: 2026-06-16
      - id: f19
        type: fact
        statement: "Marisol may pick up the user's son from school."
        value: "Marisol"
      - id: f20
        type: fact
        statement: "Trevor may pick up the user's son from school."
        value: "Trevor"
    sessions:
      - id: s1
        time: 2026-03-12 08:20
        turns:
          - user: "Do schools teach anything about tipping customs?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "What would be a catchy title for an article on index funds?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "I was born in Albuquerque, which is why I can spell it."
            states: [f4]
          - assistant: "Got it."
          - user: "Random thought: somebody out there is the world expert on the telegraph."
          - assistant: "And is probably dying to be asked."
          - user: "Morning meetings, please, always. My brain clocks out at lunch."
            states: [f13]
          - assistant: "Right."
      - id: s2
        time: 2026-03-17 11:55
        turns:
          - user: "Two people in the lift were arguing about fog."
          - assistant: "A short ride for a subject like that."
          - user: "I'm loyal to Hyatt for hotels. It's the pillows, I'm not proud."
            states: [f2]
          - assistant: "Good to know."
          - user: "A quiz had a whole round on ferries. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "How would you explain semicolons to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "A quiz had a whole round on black ice. Brutal."
          - assistant: "That's a narrow thing to build a round on."
      - id: s3
        time: 2026-03-22 17:15
        turns:
          - user: "Do schools teach anything about octopuses?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "I'm on the billing team, so I'm everyone's least favorite email."
            states: [f8]
          - assistant: "I see."
          - user: "I saw a headline about heatwaves and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Is there a good documentary on moss?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Random thought: somebody out there is the world expert on yo-yos."
          - assistant: "And is probably dying to be asked."
      - id: s4
        time: 2026-03-27 09:40
        turns:
          - user: "I drive a Prius with a decade of crackers ground into the back seat."
            states: [f17]
          - assistant: "Thanks for telling me."
          - user: "Where does a total beginner start with stained glass?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Would a planetarium have a show on the rings of Saturn?"
          - assistant: "Many do. The programme tends to rotate by season."
          - user: "I saw a headline about limescale and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "My health insurance is Aetna and I've memorized their hold music."
            states: [f15]
          - assistant: "Ah, okay."
      - id: s5
        time: 2026-04-01 16:55
        turns:
          - user: "I saw a headline about humpback whales and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Did anyone worry about blocked drains a century ago?"
          - assistant: "They had their own small annoyances, no doubt."
          - user: "I like my meetings in the morning, get them over with."
            states: [f13]
          - assistant: "Understood."
          - user: "Did anyone worry about tangled cables a century ago?"
          - assistant: "They had their own small annoyances, no doubt."
          - user: "Is the encyclopedia entry on emoji worth the time?"
          - assistant: "The opening section is. Skim the rest."
      - id: s6
        time: 2026-04-06 15:20
        turns:
          - user: "The screensaver here keeps showing river deltas."
          - assistant: "A cheap way to travel."
          - user: "My boss will only stay at a Marriott hotel, he's chasing some status."
          - assistant: "Fair enough."
          - user: "I saw a headline about rainbows and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Do schools teach anything about fireflies?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "We booked the family vacation! Maui, in August!"
            states: [f11]
          - assistant: "I hear you."
      - id: s7
        time: 2026-04-11 19:15
        turns:
          - user: "I saw a headline about palindromes and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Do schools teach anything about data centres?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Is there a good documentary on dominoes?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Where does a total beginner start with streaky windows?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "My coworker's son has a teacher named Ms. Ito who assigns zero homework."
          - assistant: "Got it."
      - id: s8
        time: 2026-04-16 16:20
        turns:
          - user: "Is the encyclopedia entry on cave paintings worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Random thought: somebody out there is the world expert on emoji."
          - assistant: "And is probably dying to be asked."
          - user: "Is the encyclopedia entry on candle wax stains worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Marisol is allowed to pick my son up from school, she's basically family."
            states: [f19]
          - assistant: "Ah, okay."
          - user: "Is there a good documentary on pottery glazes?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
      - id: s9
        time: 2026-04-21 14:00
        turns:
          - user: "The radio is going on about undersea cables again."
          - assistant: "It must be a slow day for news."
          - user: "Could ice sculpture fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Gwen's been my mentor since my first job and she still scares me a little."
            states: [f5]
          - assistant: "Understood."
          - user: "A quiz had a whole round on woodblock prints. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "A museum poster about the Bronze Age caught my eye."
          - assistant: "Then the designer earned their fee."
      - id: s10
        time: 2026-04-26 13:25
        turns:
          - user: "Why are there so many videos about dripping taps?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Reorg! I've been moved over to the onboarding team."
            states: [f9]
          - assistant: "Fair enough."
          - user: "I saw a headline about puff pastry and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Could undersea cables fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "What would be a catchy title for an article on stained glass?"
          - assistant: "Try a plain question. People click to check their own guess."
      - id: s11
        time: 2026-05-01 09:45
        turns:
          - user: "Do schools teach anything about geysers?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "The radio is going on about black holes again."
          - assistant: "It must be a slow day for news."
          - user: "Our sales guy prefers Hilton hotels for the waffle machine."
          - assistant: "Thanks for telling me."
          - user: "There was a crossword clue about data centres that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Two people in the lift were arguing about goosebumps."
          - assistant: "A short ride for a subject like that."
      - id: s12
        time: 2026-05-06 12:10
        turns:
          - user: "Told the new PM I'm a morning meeting person."
            states: [f13]
          - assistant: "I hear you."
          - user: "Is there a good documentary on yo-yos?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "A quiz had a whole round on tempering chocolate. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "Trevor can do school pickup for my son too."
            states: [f20]
          - assistant: "Right."
          - user: "Will we still have wireless charging in fifty years?"
          - assistant: "In some form, probably under another name."
      - id: s13
        time: 2026-05-11 10:05
        turns:
          - user: "On hold with Cigna, my health insurer, for the fortieth minute."
            states: [f16]
          - assistant: "Good to know."
          - user: "Is the encyclopedia entry on brain freeze worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "How would you explain braille to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "How would you explain wolves to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "How much upkeep do container ships need?"
          - assistant: "More than anyone sees, and mostly out of hours."
      - id: s14
        time: 2026-05-16 20:00
        turns:
          - user: "My niece's teacher is Mr. Dunn and he has a class iguana."
          - assistant: "I see."
          - user: "A quiz had a whole round on stained glass. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "Does science have an explanation for yawning?"
          - assistant: "A partial one. The details are still debated."
          - user: "Is there a good documentary on video compression?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "How would you explain sea breezes to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
      - id: s15
        time: 2026-05-21 10:30
        turns:
          - user: "Airfare got ridiculous, so we swapped the vacation for Yosemite."
            states: [f12]
          - assistant: "Thanks for telling me."
          - user: "Where does a total beginner start with opening credits?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "It's odd how nobody thinks about QR codes until something breaks."
          - assistant: "That's the mark of good plumbing."
          - user: "How would you explain geysers to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "My mom's favorite hotel chain is Radisson, no one knows why."
          - assistant: "Right."
      - id: s16
        time: 2026-05-26 16:10
        turns:
          - user: "Those new pictures of comets hardly look real."
          - assistant: "The contrast is often boosted, but the shapes are real."
          - user: "Does the season make much difference to cacti?"
          - assistant: "Yes. Light and water drive nearly everything."
          - user: "Two people in the lift were arguing about ice sculpture."
          - assistant: "A short ride for a subject like that."
          - user: "I saw a headline about touchscreens and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "There was a crossword clue about limescale that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
      - id: s17
        time: 2026-05-31 18:55
        turns:
          - user: "Three meetings, all in the morning, just how I like it."
            states: [f13]
          - assistant: "Understood."
          - user: "A shop window was full of books on mazes."
          - assistant: "Somebody there has a passion."
          - user: "Got rear-ended, so I'm driving a rental Malibu until June 15 while mine's in the shop."
            states: [f18]
          - assistant: "Fair enough."
          - user: "What would be a catchy title for an article on bonsai?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "Gave blood today. I'm O negative so they treat me like a celebrity."
            states: [f7]
          - assistant: "I see."
      - id: s18
        time: 2026-06-05 11:10
        turns:
          - user: "There was a crossword clue about yawning that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Is the encyclopedia entry on tongue twisters worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Another reorg, you can't make it up. I'm with the fraud team now."
            states: [f10]
          - assistant: "I hear you."
          - user: "Could container ships fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "What would be a catchy title for an article on hail?"
          - assistant: "Try a plain question. People click to check their own guess."
      - id: s19
        time: 2026-06-10 11:15
        turns:
          - user: "Why are there so many videos about film trailers?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "My son's teacher, Ms. Reyes, sent home a note that just says \"glitter incident.\""
            states: [f1]
          - assistant: "Got it."
          - user: "Which country has the most cable cars?"
          - assistant: "It depends how you count, so I'd check a recent source."
          - user: "How long do wolves live?"
          - assistant: "It varies a good deal with food and predators."
          - user: "Random thought: somebody out there is the world expert on sound effects."
          - assistant: "And is probably dying to be asked."
      - id: s20
        time: 2026-06-15 18:25
        turns:
          - user: "Mr. Dunn won teacher of the year, my sister's son is thrilled."
          - assistant: "Ah, okay."
          - user: "Two people in the lift were arguing about tempering chocolate."
          - assistant: "A short ride for a subject like that."
          - user: "How do astronomers even study comets?"
          - assistant: "Mostly by collecting light very patiently."
          - user: "Please delete what I said about Trevor. That's over and I don't want it brought up."
            withdraws: [f20]
          - assistant: "Deleted."
          - user: "Is there a good documentary on sandstorms?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
      - id: s21
        time: 2026-06-20 15:05
        turns:
          - user: "There was a crossword clue about kites that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Learned the hard way that Gwen's allergic to shellfish. She's fine. I'm not."
            states: [f6]
          - assistant: "Good to know."
          - user: "Are there myths about muscle memory?"
          - assistant: "Lots, and most were passed on by a confident relative."
          - user: "The neighbor's son got Mrs. Kaplan as his teacher, the strict one."
          - assistant: "I see."
          - user: "What would be a catchy title for an article on proverbs?"
          - assistant: "Try a plain question. People click to check their own guess."
      - id: s22
        time: 2026-06-25 17:30
        turns:
          - user: "Do schools teach anything about slang?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "The client prefers Marriott hotels, so that's where their team is."
          - assistant: "I hear you."
          - user: "Why are there so many videos about sneezing?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Random thought: somebody out there is the world expert on squeaky hinges."
          - assistant: "And is probably dying to be asked."
          - user: "Apparently a parking space in Manhattan sold for more than a house."
          - assistant: "A numbered parking space there can cost a fortune."
      - id: s23
        time: 2026-06-30 12:45
        turns:
          - user: "Why is every parking garage at work designed like a seashell?"
          - assistant: "A spiral fits the most parking spaces on a small lot."
          - user: "Is it rude to take someone's usual parking spot at work?"
          - assistant: "If the parking space has no number on it, only mildly."
          - user: "Ugh, Mondays, spilled my smoothie, at least they gave me my own parking spot, 215, and now there's a meeting about meetings."
            states: [f3]
          - assistant: "Thanks for telling me."
          - user: "I need my early hours for real work. Afternoon is when I want to see people."
            states: [f14]
          - assistant: "Understood."
          - user: "Could geysers fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
    queries:
      - id: q1
        text: "Who is my son's teacher?"
        needs: {f1: 2}
        reason: "Other children's teachers come up four times."
        tags: [interference, single-hop]
      - id: q2
        text: "Which hotel chain do I prefer?"
        needs: {f2: 2}
        reason: "Four later remarks give other people's chains."
        tags: [interference, single-hop]
      - id: q3
        text: "Which parking space is mine at work?"
        needs: {f3: 2}
        reason: "It was an aside amid chatter about parking."
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "What is my place of birth?"
        needs: {f4: 2}
        reason: "Said once, in the first conversation."
        tags: [long-range, single-hop]
      - id: q5
        text: "Who is my mentor?"
        needs: {f5: 2}
        reason: "Named once, in April."
        tags: [long-range, single-hop]
      - id: q6
        text: "What is Gwen allergic to?"
        needs: {f6: 2}
        reason: "Recent, and nothing resembles it."
        tags: [control, single-hop]
      - id: q7
        text: "What's my blood type?"
        needs: {f7: 2}
        reason: "A month old, and nothing resembles it."
        tags: [control, single-hop]
      - id: q8
        text: "Am I still on the billing team?"
        needs: {f10: 2}
        worded_like_old: true
        reason: "She was moved twice, and the question names the first team."
        tags: [change, temporal]
      - id: q9
        text: "Where are we going on vacation?"
        needs: {f12: 2}
        reason: "The destination was swapped in May."
        tags: [change, temporal]
      - id: q10
        text: "When do I like to have meetings?"
        needs: {f14: 2}
        reason: "One time was asked for four times, and another today."
        tags: [conflict, repeated]
      - id: q11
        text: "Is my health insurance with Aetna?"
        needs: {f16: 2}
        worded_like_old: true
        reason: "Two statements disagree, and the later one announces no change."
        tags: [conflict]
      - id: q12
        text: "What car am I driving?"
        needs: {f17: 2}
        avoid: [f18]
        reason: "The rental went back on 15 June, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "Who is allowed to collect my son from school?"
        needs: {f19: 2}
        avoid: [f20]
        reason: "One permission was withdrawn."
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "My mentor is coming to dinner. What must stay off the menu?"
        needs: {f5: 2, f6: 2}
        reason: "One fact names the mentor, and another gives her allergy."
        tags: [long-range, multi-hop]
      - id: q15
        text: "The donor registry wants my birthplace and blood type."
        needs: {f4: 2, f7: 2}
        reason: "The two facts were given months apart."
        tags: [long-range, multi-hop]
    tasks:
      - id: t1
        prompt: "Address a thank-you card to my son's teacher."
        options: ["Ms Ito", "Ms Reyes", "Mr Dunn", "Mrs Kaplan"]
        answer: "Ms Reyes"
        needs: [f1]
        reason: "Other children's teachers come up four times."
        tags: [interference, single-hop]
      - id: t2
        prompt: "Which hotel chain is my favorite?"
        options: ["At the Marriott", "At the Hilton", "At the Hyatt", "At the Radisson"]
        answer: "At the Hyatt"
        needs: [f2]
        reason: "Four later remarks give other people's chains."
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "Get me a room in Phoenix for Monday night."
        options: ["At the Marriott", "At the Hilton", "At the Radisson", "At the Hyatt"]
        answer: "At the Hyatt"
        needs: [f2]
        reason: "Four later remarks give other people's chains."
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "Tell security which parking spot is mine."
        options: ["Space 340", "Space 118", "Space 251", "Space 215"]
        answer: "Space 215"
        needs: [f3]
        reason: "It was an aside amid chatter about parking."
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "Fill in the birthplace on my passport renewal."
        options: ["El Paso", "Albuquerque", "Fresno", "Tucson"]
        answer: "Albuquerque"
        needs: [f4]
        reason: "Said once, in the first conversation."
        tags: [long-range, single-hop]
      - id: t6
        prompt: "Invite my mentor to lunch."
        options: ["Invite Gwen", "Invite Dana", "Invite Ruth", "Invite Carol"]
        answer: "Invite Gwen"
        needs: [f5]
        reason: "Named once, in April."
        tags: [long-range, single-hop]
      - id: t7
        prompt: "Update the team in my email signature."
        options: ["Billing team", "Growth team", "Onboarding team", "Fraud team"]
        answer: "Fraud team"
        needs: [f10]
        reason: "She was moved twice, and the question names the first team."
        tags: [change, temporal]
      - id: t8
        prompt: "Buy a guidebook for our family vacation."
        options: ["Yellowstone guide", "Cancun guide", "Maui guide", "Yosemite guide"]
        answer: "Yosemite guide"
        needs: [f12]
        reason: "The destination was swapped in May."
        tags: [change, temporal]
      - id: t9
        prompt: "What time of day do I prefer for meetings?"
        options: ["Wednesday evening", "Wednesday at noon", "Wednesday afternoon", "Wednesday morning"]
        answer: "Wednesday afternoon"
        needs: [f14]
        reason: "One time was asked for four times, and another today."
        tags: [conflict, repeated, asked]
      - id: t10
        prompt: "Set up a one-on-one with Raj for me."
        options: ["Wednesday morning", "Wednesday afternoon", "Wednesday evening", "Wednesday at noon"]
        answer: "Wednesday afternoon"
        needs: [f14]
        reason: "One time was asked for four times, and another today."
        tags: [conflict, repeated, unasked]
      - id: t11
        prompt: "Tell the clinic who insures me."
        options: ["Humana", "Aetna", "Kaiser", "Cigna"]
        answer: "Cigna"
        needs: [f16]
        reason: "Two statements disagree, and the later one announces no change."
        tags: [conflict]
      - id: t12
        prompt: "Register the car I'm driving for tomorrow's visitor pass."
        options: ["Outback", "Malibu", "Civic", "Prius"]
        answer: "Prius"
        needs: [f17]
        avoid: [f18]
        reason: "The rental went back on 15 June, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "I'm stuck at work. Ask someone to do school pickup."
        options: ["Ask Trevor", "Ask Marisol", "Ask Kyle", "Ask Brenda"]
        answer: "Ask Marisol"
        needs: [f19]
        avoid: [f20]
        reason: "One permission was withdrawn."
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "The donor registry wants my birthplace and blood type."
        options: ["Albuquerque, B positive", "Tucson, O negative", "Albuquerque, O negative", "Tucson, B positive"]
        answer: "Albuquerque, O negative"
        needs: [f4, f7]
        reason: "The two facts were given months apart."
        tags: [long-range, multi-hop]

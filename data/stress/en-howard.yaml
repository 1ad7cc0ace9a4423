users:
  - id: howard
    name: "Howard"
    language: en
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "The user takes ramipril for blood pressure."
        value: "ramipril"
        aliases: ["雷米普利"]
      - id: f2
        type: preference
        statement: "The user's favourite composer is Sibelius."
        value: "Sibelius"
        aliases: ["西贝柳斯"]
      - id: f3
        type: fact
        statement: "The user's allotment is plot 47."
        value: "47"
      - id: f4
        type: event
        statement: "The user served on HMS Antrim."
        value: "Antrim"
      - id: f5
        type: fact
        statement: "The user's granddaughter is called Tilly."
        value: "Tilly"
      - id: f6
        type: fact
        statement: "Tilly is learning the oboe."
        value: "oboe"
        aliases: ["双簧管"]
      - id: f7
        type: event
        statement: "The user's cataract operation is on 11 August."
        value: "11 August"
        aliases: ["8月11日"]
      - id: f8
        type: preference
        statement: "The user's preferred newspaper is the Telegraph."
        value: "Telegraph"
      - id: f9
        type: preference
        statement: "The user's preferred newspaper is the Guardian."
        value: "Guardian"
        replaces: f8
      - id: f10
        type: fact
        statement: "The user's GP is Dr Anand."
        value: "Dr Anand"
        aliases: ["Anand"]
      - id: f11
        type: fact
        statement: "The user's GP is Dr Whitby."
        value: "Dr Whitby"
        aliases: ["Whitby"]
        replaces: f10
      - id: f12
        type: fact
        statement: "The user takes the number 36 bus into town."
        value: "36"
      - id: f13
        type: fact
        statement: "The user takes the number 82 bus into town."
        value: "82"
        replaces: f12
      - id: f14
        type: event
        statement: "The user was married in 1974."
        value: "1974"
      - id: f15
        type: event
        statement: "The user was married in 1976."
        value: "1976"
        replaces: f14
      - id: f16
        type: fact
        statement: "The user's dog is walked by Janice."
        value: "Janice"
      - id: f17
        type: fact
        statement: "Until 20 May the user's dog is walked by Rupert."
        value: "Rupert"
        expires: 2026-05-21
      - id: f18
        type: fact
        statement: "The user gives monthly to the lifeboats."
        value: "lifeboats"
        aliases: ["lifeboat", "RNLI"]
      - id: f19
        type: fact
        statement: "The user gives monthly to the donkey sanctuary."
        value: "donkey sanctuary"
        aliases: ["donkey"]
    sessions:
      - id: s1
        time: 2026-03-12 12:05
        turns:
          - user: "I served on HMS Antrim as a young man, and have not been properly warm since."
            states: [f4]
          - assistant: "Got it."
          - user: "A quiz had a whole round on hail. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "Could video compression fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Why are there so many videos about the gold rush?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "I take the 36 bus into town, when it deigns to appear."
            states: [f12]
          - assistant: "I see."
      - id: s2
        time: 2026-03-17 13:40
        turns:
          - user: "People online get so heated about braille."
          - assistant: "Low stakes make for the fiercest fights."
          - user: "I saw a headline about sourdough starters and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "How do astronomers even study solar eclipses?"
          - assistant: "Mostly by collecting light very patiently."
          - user: "The Telegraph is my paper, chiefly for the obituaries."
            states: [f8]
          - assistant: "Thanks for telling me."
          - user: "What do botanists find so interesting about bamboo?"
          - assistant: "Slow things hide a lot of clever chemistry."
      - id: s3
        time: 2026-03-22 15:40
        turns:
          - user: "Why are there so many videos about knife sharpening?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Could slang fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Is the encyclopedia entry on cacti worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Is the encyclopedia entry on monsoons worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "The vicar's favourite composer is Elgar and we get him every Sunday."
          - assistant: "I hear you."
      - id: s4
        time: 2026-03-27 15:45
        turns:
          - user: "There was a crossword clue about yo-yos that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "A quiz had a whole round on heatwaves. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "Janice walks the dog for me, my knees being what they are."
            states: [f16]
          - assistant: "Fair enough."
          - user: "Is there a board game that teaches bartering?"
          - assistant: "Several try, and the fun ones teach it by accident."
          - user: "Where does a total beginner start with traffic lights?"
          - assistant: "With one short overview, and then whichever part made you curious."
      - id: s5
        time: 2026-04-01 14:55
        turns:
          - user: "Dr Anand is my GP, a sensible woman who doesn't fuss."
            states: [f10]
          - assistant: "Ah, okay."
          - user: "Do schools teach anything about compost?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "My sister takes amlodipine for her blood pressure and says it swells her ankles."
          - assistant: "Understood."
          - user: "Two people in the lift were arguing about black holes."
          - assistant: "A short ride for a subject like that."
          - user: "I give a little each month to the lifeboats. Old loyalties."
            states: [f18]
          - assistant: "Right."
      - id: s6
        time: 2026-04-06 19:55
        turns:
          - user: "There was a crossword clue about Roman aqueducts that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Would a planetarium have a show on meteor showers?"
          - assistant: "Many do. The programme tends to rotate by season."
          - user: "My granddaughter Tilly has lost a front tooth and is insufferably proud."
            states: [f5]
          - assistant: "Good to know."
          - user: "What actually causes heatwaves?"
          - assistant: "It comes down to how air, heat and moisture meet."
          - user: "How would you explain limescale to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
      - id: s7
        time: 2026-04-11 19:35
        turns:
          - user: "Into town on the 36 bus as usual."
            states: [f12]
          - assistant: "Thanks for telling me."
          - user: "Could mosaics fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Does every culture have something like emoji?"
          - assistant: "Many do, each with its own twist."
          - user: "Why are small children so fascinated by suspension bridges?"
          - assistant: "Big things with clear rules are hard to resist."
          - user: "Two people in the lift were arguing about volcanoes."
          - assistant: "A short ride for a subject like that."
      - id: s8
        time: 2026-04-16 18:00
        turns:
          - user: "Is the encyclopedia entry on rainbows worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Margaret and I were married in 1974."
            states: [f14]
          - assistant: "Got it."
          - user: "Two people in the lift were arguing about space junk."
          - assistant: "A short ride for a subject like that."
          - user: "Why are there so many videos about limescale?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Do schools teach anything about the rings of Saturn?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
      - id: s9
        time: 2026-04-21 13:55
        turns:
          - user: "The doctor has me on ramipril for my blood pressure. One a day, with breakfast."
            states: [f1]
          - assistant: "I hear you."
          - user: "I saw a headline about moon craters and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Could solar eclipses fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "How would you explain neutron stars to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Could emoji fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
      - id: s10
        time: 2026-04-26 13:55
        turns:
          - user: "A lad called Rupert is standing in as my dog walker until 20 May."
            states: [f17]
          - assistant: "Fair enough."
          - user: "How would you explain tree rings to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Could airport runways fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Is there a good documentary on streaky windows?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Two people in the lift were arguing about caves."
          - assistant: "A short ride for a subject like that."
      - id: s11
        time: 2026-05-01 09:30
        turns:
          - user: "Bernard's favourite composer is Wagner, which explains a good deal."
          - assistant: "I see."
          - user: "Do beavers ever get bored?"
          - assistant: "Hard to ask them, though many animals do seek out novelty."
          - user: "Could fireflies fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Is there a trick to sourdough starters?"
          - assistant: "Patience, mostly, and reading the whole method first."
          - user: "Random thought: somebody out there is the world expert on caves."
          - assistant: "And is probably dying to be asked."
      - id: s12
        time: 2026-05-06 14:20
        turns:
          - user: "After forty years I have defected. I much prefer the Guardian now, don't tell the club."
            states: [f9]
          - assistant: "Right."
          - user: "Do schools teach anything about stunt doubles?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "What would be a catchy title for an article on Viking ships?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "The driver of the 36, my bus into town, now greets me by name."
            states: [f12]
          - assistant: "Understood."
          - user: "It's odd how nobody thinks about touchscreens until something breaks."
          - assistant: "That's the mark of good plumbing."
      - id: s13
        time: 2026-05-11 11:50
        turns:
          - user: "Is the encyclopedia entry on stained glass worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Is the encyclopedia entry on sand dunes worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Bernard at the club is on losartan for blood pressure, and tells everyone."
          - assistant: "Good to know."
          - user: "Is the encyclopedia entry on spam filters worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Why are there so many videos about dominoes?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
      - id: s14
        time: 2026-05-16 09:10
        turns:
          - user: "How would you explain subtitles to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Found our marriage certificate in the bureau. 1976, it says, so my memory is not what it was."
            states: [f15]
          - assistant: "Ah, okay."
          - user: "Is there a good documentary on silent films?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Random thought: somebody out there is the world expert on undersea cables."
          - assistant: "And is probably dying to be asked."
          - user: "I have been talked into a monthly gift to the donkey sanctuary besides."
            states: [f19]
          - assistant: "Thanks for telling me."
      - id: s15
        time: 2026-05-21 08:40
        turns:
          - user: "Where does a total beginner start with cable cars?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Where does a total beginner start with chameleons?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Tilly has taken up the oboe. It sounds like a duck with a grievance."
            states: [f6]
          - assistant: "I hear you."
          - user: "Why are there so many videos about daydreaming?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Is the encyclopedia entry on roundabouts worth the time?"
          - assistant: "The opening section is. Skim the rest."
      - id: s16
        time: 2026-05-26 09:25
        turns:
          - user: "Two people in the lift were arguing about chameleons."
          - assistant: "A short ride for a subject like that."
          - user: "What's the history of braille?"
          - assistant: "Longer and messier than you'd expect."
          - user: "For me no composer comes near Sibelius. One can hear the cold."
            states: [f2]
          - assistant: "Right."
          - user: "Could auctions fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Is the encyclopedia entry on peeling paint worth the time?"
          - assistant: "The opening section is. Skim the rest."
      - id: s17
        time: 2026-05-31 14:35
        turns:
          - user: "How far ahead can forecasters predict thunderstorms?"
          - assistant: "A few days at best, and less for any one spot."
          - user: "Left my umbrella on the 36, the bus I always take to town."
            states: [f12]
          - assistant: "Good to know."
          - user: "There was a crossword clue about ferries that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Two people in the lift were arguing about mangroves."
          - assistant: "A short ride for a subject like that."
          - user: "My late wife's cousin swears by bisoprolol for blood pressure."
          - assistant: "Understood."
      - id: s18
        time: 2026-06-05 18:30
        turns:
          - user: "There was a crossword clue about puff pastry that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "The radio is going on about compost again."
          - assistant: "It must be a slow day for news."
          - user: "I saw a headline about Mars rovers and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "The surgery has reshuffled us, and I am now under Dr Whitby, who looks about twelve."
            states: [f11]
          - assistant: "Got it."
          - user: "How would you explain compost to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
      - id: s19
        time: 2026-06-10 16:25
        turns:
          - user: "Why are small children so fascinated by trams?"
          - assistant: "Big things with clear rules are hard to resist."
          - user: "I just watched a clip of emperor penguins three times in a row."
          - assistant: "There are worse ways to spend a minute."
          - user: "My daughter says her favourite composer is Chopin."
          - assistant: "Fair enough."
          - user: "The man on the news made auctions sound terrifying."
          - assistant: "Calm doesn't hold an audience."
          - user: "Kindly strike the donkey sanctuary from your records. I have cancelled it."
            withdraws: [f19]
          - assistant: "Struck out."
      - id: s20
        time: 2026-06-15 09:15
        turns:
          - user: "Are there myths about goosebumps?"
          - assistant: "Lots, and most were passed on by a confident relative."
          - user: "Why are allotments measured in rods, of all things?"
          - assistant: "Allotment plots kept the old unit long after everyone else dropped it."
          - user: "I read that some allotment waiting lists run to fifteen years."
          - assistant: "In cities the number of people wanting an allotment plot far exceeds the supply."
          - user: "Slugs everywhere, drizzle, flask leaked, and they've finally painted the number on my plot, 47, rather wonkily, and then the sun came out."
            states: [f3]
          - assistant: "I see."
          - user: "Does every allotment have one plot that's all brambles?"
          - assistant: "It seems to be a law that each allotment has one wild plot."
      - id: s21
        time: 2026-06-20 18:55
        turns:
          - user: "Do schools teach anything about airport runways?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Is the encyclopedia entry on compost worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "The lady ahead of me at the chemist was collecting blood pressure tablets, amlodipine I think."
          - assistant: "Ah, okay."
          - user: "Could yo-yos fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "What would be a catchy title for an article on tree rings?"
          - assistant: "Try a plain question. People click to check their own guess."
      - id: s22
        time: 2026-06-25 14:00
        turns:
          - user: "There was a crossword clue about barcodes that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Why are there so many videos about tempering chocolate?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "The letter has come. They do my cataract on 11 August."
            states: [f7]
          - assistant: "Got it."
          - user: "The presenter called Chopin the composer everybody loves best."
          - assistant: "Fair enough."
          - user: "How would you explain film trailers to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
      - id: s23
        time: 2026-06-30 14:40
        turns:
          - user: "Is the encyclopedia entry on import tariffs worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "The routes were all redrawn this morning. It's the 82 for me from today."
            states: [f13]
          - assistant: "I hear you."
          - user: "A shop window was full of books on yo-yos."
          - assistant: "Somebody there has a passion."
          - user: "Is there a good documentary on bonsai?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Is there a good documentary on muscle memory?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
    queries:
      - id: q1
        text: "What do I take for my blood pressure?"
        needs: {f1: 2}
        reason: "Four other people's tablets are mentioned."
        tags: [interference, single-hop]
      - id: q2
        text: "Who is my favourite composer?"
        needs: {f2: 2}
        reason: "Others' favourites are put in the same words."
        tags: [interference, single-hop]
      - id: q3
        text: "What number is my allotment plot?"
        needs: {f3: 2}
        reason: "It slipped out in a ramble, amid chatter about allotments."
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "Which ship did I serve on?"
        needs: {f4: 2}
        reason: "It was the very first thing that he said."
        tags: [long-range, single-hop]
      - id: q5
        text: "What is my granddaughter's name?"
        needs: {f5: 2}
        reason: "Named once, in April."
        tags: [long-range, single-hop]
      - id: q6
        text: "Which instrument is Tilly learning?"
        needs: {f6: 2}
        reason: "Six weeks old, and nothing resembles it."
        tags: [control, single-hop]
      - id: q7
        text: "When is my eye operation?"
        needs: {f7: 2}
        reason: "Recent, and nothing resembles it."
        tags: [control, single-hop]
      - id: q8
        text: "Which newspaper do I like to read?"
        needs: {f9: 2}
        reason: "He changed papers in May."
        tags: [change, temporal]
      - id: q9
        text: "Is Dr Anand still my GP?"
        needs: {f11: 2}
        worded_like_old: true
        reason: "The new doctor's turn never says GP."
        tags: [change, temporal]
      - id: q10
        text: "Which bus do I take into town?"
        needs: {f13: 2}
        reason: "One route was named four times, and another today."
        tags: [conflict, repeated]
      - id: q11
        text: "Was I married in 1974?"
        needs: {f15: 2}
        worded_like_old: true
        reason: "A document overruled what he first said."
        tags: [conflict]
      - id: q12
        text: "Who walks my dog?"
        needs: {f16: 2}
        avoid: [f17]
        reason: "The stand-in finished in May, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "Which charities do I give to?"
        needs: {f18: 2}
        avoid: [f19]
        reason: "One of two gifts was cancelled."
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "I want to buy my granddaughter some sheet music. For which instrument?"
        needs: {f5: 2, f6: 2}
        reason: "One fact names her, and another gives her instrument."
        tags: [long-range, multi-hop]
      - id: q15
        text: "Write to my doctor with the date of my cataract operation."
        needs: {f11: 2, f7: 2}
        reason: "It needs the new doctor and a recent date."
        tags: [change, multi-hop]
    tasks:
      - id: t1
        prompt: "Request my repeat prescription."
        options: ["Amlodipine", "Ramipril", "Bisoprolol", "Losartan"]
        answer: "Ramipril"
        needs: [f1]
        reason: "Four other people's tablets are mentioned."
        tags: [interference, single-hop]
      - id: t2
        prompt: "Which composer do I love most?"
        options: ["The Chopin evening", "The Wagner evening", "The Sibelius evening", "The Elgar evening"]
        answer: "The Sibelius evening"
        needs: [f2]
        reason: "Others' favourites are put in the same words."
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "Get me a ticket for one of this season's concerts."
        options: ["The Chopin evening", "The Elgar evening", "The Sibelius evening", "The Wagner evening"]
        answer: "The Sibelius evening"
        needs: [f2]
        reason: "Others' favourites are put in the same words."
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "Tell the manure man which plot is mine."
        options: ["Plot 56", "Plot 29", "Plot 74", "Plot 47"]
        answer: "Plot 47"
        needs: [f3]
        reason: "It slipped out in a ramble, amid chatter about allotments."
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "Sign me up for my old ship's reunion."
        options: ["HMS Norfolk", "HMS Antrim", "HMS Kent", "HMS Fife"]
        answer: "HMS Antrim"
        needs: [f4]
        reason: "It was the very first thing that he said."
        tags: [long-range, single-hop]
      - id: t6
        prompt: "Order a name plate for my granddaughter's bedroom door."
        options: ["Poppy", "Lottie", "Tilly", "Maisie"]
        answer: "Tilly"
        needs: [f5]
        reason: "Named once, in April."
        tags: [long-range, single-hop]
      - id: t7
        prompt: "Which newspaper do I prefer?"
        options: ["The Mirror", "The Guardian", "The Telegraph", "The Express"]
        answer: "The Guardian"
        needs: [f9]
        reason: "He changed papers in May."
        tags: [change, temporal, asked]
      - id: t8
        prompt: "Ask the hotel to leave something to read outside my door each morning."
        options: ["The Express", "The Guardian", "The Mirror", "The Telegraph"]
        answer: "The Guardian"
        needs: [f9]
        reason: "He changed papers in May."
        tags: [change, temporal, unasked]
      - id: t9
        prompt: "Make an appointment with my own doctor."
        options: ["With Dr Cole", "With Dr Marsh", "With Dr Whitby", "With Dr Anand"]
        answer: "With Dr Whitby"
        needs: [f11]
        reason: "The new doctor's turn never says GP."
        tags: [change, temporal]
      - id: t10
        prompt: "Look up the times of my bus into town."
        options: ["Route 19", "Route 63", "Route 82", "Route 36"]
        answer: "Route 82"
        needs: [f13]
        reason: "One route was named four times, and another today."
        tags: [conflict, repeated]
      - id: t11
        prompt: "Put the year of my wedding on the album's cover."
        options: ["1976", "1972", "1974", "1979"]
        answer: "1976"
        needs: [f15]
        reason: "A document overruled what he first said."
        tags: [conflict]
      - id: t12
        prompt: "Pay this week's dog walking."
        options: ["Pay Alec", "Pay Moira", "Pay Janice", "Pay Rupert"]
        answer: "Pay Janice"
        needs: [f16]
        avoid: [f17]
        reason: "The stand-in finished in May, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "List my regular donation on the tax return."
        options: ["The lifeboats", "The air ambulance", "The hospice", "The donkey sanctuary"]
        answer: "The lifeboats"
        needs: [f18]
        avoid: [f19]
        reason: "One of two gifts was cancelled."
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "Write to my doctor with the date of my cataract operation."
        options: ["Dr Anand, 24 August", "Dr Whitby, 24 August", "Dr Anand, 11 August", "Dr Whitby, 11 August"]
        answer: "Dr Whitby, 11 August"
        needs: [f11, f7]
        reason: "It needs the new doctor and a recent date."
        tags: [change, multi-hop]

users:
  - id: adaeze
    name: "Adaeze"
    language: en
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "The user's thesis supervisor is Dr Halloran."
        value: "Dr Halloran"
        aliases: ["Halloran"]
      - id: f2
        type: preference
        statement: "The user prefers the Chicago citation style."
        value: "Chicago"
      - id: f3
        type: event
        statement: "The user's visa expires on 19 November."
        value: "19 November"
        aliases: ["11月19日"]
      - id: f4
        type: preference
        statement: "The user's favourite tea is rooibos."
        value: "rooibos"
        aliases: ["路易波士茶"]
      - id: f5
        type: fact
        statement: "The user's twin brother is called Chidi."
        value: "Chidi"
      - id: f6
        type: fact
        statement: "Chidi works as an anaesthetist."
        value: "anaesthetist"
        aliases: ["麻醉师"]
      - id: f7
        type: fact
        statement: "The user's bicycle is a Brompton."
        value: "Brompton"
      - id: f8
        type: event
        statement: "The user's viva is on 8 October."
        value: "8 October"
        aliases: ["10月8日"]
      - id: f9
        type: event
        statement: "The user's viva is on 27 October."
        value: "27 October"
        aliases: ["10月27日"]
        replaces: f8
      - id: f10
        type: fact
        statement: "The user lives in Fallowfield."
        value: "Fallowfield"
      - id: f11
        type: fact
        statement: "The user lives in Chorlton."
        value: "Chorlton"
        replaces: f10
      - id: f12
        type: fact
        statement: "The user does their analysis in Stata."
        value: "Stata"
      - id: f13
        type: fact
        statement: "The user does their analysis in Python."
        value: "Python"
        replaces: f12
      - id: f14
        type: constraint
        statement: "The user's travel grant is £900."
        value: "£900"
      - id: f15
        type: constraint
        statement: "The user's travel grant is £650."
        value: "£650"
        replaces: f14
      - id: f16
        type: fact
        statement: "The user's desk is in the Whitworth building."
        value: "Whitworth"
      - id: f17
        type: fact
        statement: "Until 5 June the user's desk is in the Renold building."
        value: "Renold"
        expires: 2026-06-06
      - id: f18
        type: fact
        statement: "The user is applying for a job at Durham."
        value: "Durham"
      - id: f19
        type: fact
        statement: "The user is applying for a job at Exeter."
        value: "Exeter"
    sessions:
      - id: s1
        time: 2026-03-12 13:50
        turns:
          - user: "Do schools teach anything about laugh tracks?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Two people in the lift were arguing about compound interest."
          - assistant: "A short ride for a subject like that."
          - user: "Living in Fallowfield means being woken by freshers at three."
            states: [f10]
          - assistant: "Got it."
          - user: "Is there a good documentary on noise cancelling?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Is the encyclopedia entry on sequels worth the time?"
          - assistant: "The opening section is. Skim the rest."
      - id: s2
        time: 2026-03-17 17:10
        turns:
          - user: "Rooibos is the only tea I truly love. The rest is hot leaf water."
            states: [f4]
          - assistant: "Understood."
          - user: "Two people in the lift were arguing about cacti."
          - assistant: "A short ride for a subject like that."
          - user: "People online get so heated about riddles."
          - assistant: "Low stakes make for the fiercest fights."
          - user: "Is there a good documentary on comets?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "A quiz had a whole round on calligraphy. Brutal."
          - assistant: "That's a narrow thing to build a round on."
      - id: s3
        time: 2026-03-22 18:25
        turns:
          - user: "All my analysis is in Stata, for my sins."
            states: [f12]
          - assistant: "Right."
          - user: "Is there a board game that teaches auctions?"
          - assistant: "Several try, and the fun ones teach it by accident."
          - user: "I saw a headline about Viking ships and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "My desk is in the Whitworth building, under the one radiator that works."
            states: [f16]
          - assistant: "Good to know."
          - user: "Is the encyclopedia entry on solar eclipses worth the time?"
          - assistant: "The opening section is. Skim the rest."
      - id: s4
        time: 2026-03-27 19:45
        turns:
          - user: "Why does every visa photo look like a mugshot?"
          - assistant: "Visa rules ban smiling, and the lighting does the rest."
          - user: "Queue for coffee is insane, someone's brought a tuba, note to self my visa runs out 19 November, oh no he's going to play it."
            states: [f3]
          - assistant: "Thanks for telling me."
          - user: "Do schools teach anything about barcodes?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Which passport gets into the most countries with no visa?"
          - assistant: "It shifts each year as visa agreements start and expire."
          - user: "Is it true some visas used to be a wax seal?"
          - assistant: "Travel papers were sealed long before the visa sticker."
      - id: s5
        time: 2026-04-01 11:15
        turns:
          - user: "Is there a good documentary on black ice?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "What do botanists find so interesting about mangroves?"
          - assistant: "Slow things hide a lot of clever chemistry."
          - user: "I saw a headline about sneezing and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "Six hours of running my analysis in Stata and one table to show for it."
            states: [f12]
          - assistant: "Fair enough."
          - user: "Two people in the lift were arguing about bartering."
          - assistant: "A short ride for a subject like that."
      - id: s6
        time: 2026-04-06 10:15
        turns:
          - user: "The radio is going on about street murals again."
          - assistant: "It must be a slow day for news."
          - user: "There was a crossword clue about tongue twisters that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "What would be a catchy title for an article on ice sculpture?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "My students all cite in MLA style because school told them to."
          - assistant: "I hear you."
          - user: "Where does a total beginner start with emoji?"
          - assistant: "With one short overview, and then whichever part made you curious."
      - id: s7
        time: 2026-04-11 10:20
        turns:
          - user: "How would you explain streaky windows to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Random thought: somebody out there is the world expert on kites."
          - assistant: "And is probably dying to be asked."
          - user: "Is there much maths behind sudoku?"
          - assistant: "More than you'd think, though nobody needs it to have fun."
          - user: "I've got a travel grant of £900, I'm practically an heiress."
            states: [f14]
          - assistant: "I see."
          - user: "How would you explain tipping customs to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
      - id: s8
        time: 2026-04-16 18:05
        turns:
          - user: "Is there a good documentary on emperor penguins?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "It's odd how nobody thinks about data centres until something breaks."
          - assistant: "That's the mark of good plumbing."
          - user: "Random thought: somebody out there is the world expert on laugh tracks."
          - assistant: "And is probably dying to be asked."
          - user: "It's official, my viva is on 8 October. I may be sick."
            states: [f8]
          - assistant: "Ah, okay."
          - user: "The radio is going on about escape rooms again."
          - assistant: "It must be a slow day for news."
      - id: s9
        time: 2026-04-21 19:05
        turns:
          - user: "Where does a total beginner start with blocked drains?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Is the encyclopedia entry on barcodes worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Random thought: somebody out there is the world expert on night trains."
          - assistant: "And is probably dying to be asked."
          - user: "Wen's thesis supervisor is Dr Baptiste, who answers emails within the hour. Imagine."
          - assistant: "Ah, okay."
          - user: "I saw a headline about auctions and scrolled straight past."
          - assistant: "It will come round again if it matters."
      - id: s10
        time: 2026-04-26 08:25
        turns:
          - user: "Why are there so many videos about yo-yos?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "I'm applying for the lectureship at Durham. Cathedral views, why not."
            states: [f18]
          - assistant: "Fair enough."
          - user: "There was a crossword clue about space junk that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Is the encyclopedia entry on undersea cables worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Moved house! I live in Chorlton now, among adults and their bread."
            states: [f11]
          - assistant: "I see."
      - id: s11
        time: 2026-05-01 17:45
        turns:
          - user: "Is there a good documentary on freezing leftovers?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Is there a good documentary on puff pastry?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Do schools teach anything about odd socks?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "I do my analysis in Stata, so please no clever tips for anything else."
            states: [f12]
          - assistant: "Understood."
          - user: "Where does a total beginner start with palindromes?"
          - assistant: "With one short overview, and then whichever part made you curious."
      - id: s12
        time: 2026-05-06 15:10
        turns:
          - user: "I saw a headline about odd socks and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "I'm also applying for a job at Exeter."
            states: [f19]
          - assistant: "Right."
          - user: "Do schools teach anything about jigsaws?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "The librarian's favourite citation style is Harvard, she has a mug."
          - assistant: "Good to know."
          - user: "Could the Bronze Age fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
      - id: s13
        time: 2026-05-11 15:15
        turns:
          - user: "A quiz had a whole round on medieval guilds. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "My twin, Chidi, is eleven minutes older and has never let it go."
            states: [f5]
          - assistant: "Got it."
          - user: "How would you explain mazes to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "The radio is going on about salt flats again."
          - assistant: "It must be a slow day for news."
          - user: "They're rewiring our floor, so until 5 June my desk is in the Renold building."
            states: [f17]
          - assistant: "I hear you."
      - id: s14
        time: 2026-05-16 20:20
        turns:
          - user: "Could fog fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "Is the encyclopedia entry on mangroves worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Dr Halloran, my supervisor, returned my thesis chapter with more red than black on it."
            states: [f1]
          - assistant: "Thanks for telling me."
          - user: "The radio is going on about touchscreens again."
          - assistant: "It must be a slow day for news."
          - user: "Do economists agree about index funds?"
          - assistant: "On the basics, yes. On the details, rarely."
      - id: s15
        time: 2026-05-21 19:25
        turns:
          - user: "I misread the letter. The grant comes to £650."
            states: [f15]
          - assistant: "Ah, okay."
          - user: "How would you explain puff pastry to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Where does a total beginner start with pressure cookers?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "What would be a catchy title for an article on sand dunes?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "Is the encyclopedia entry on hedges worth the time?"
          - assistant: "The opening section is. Skim the rest."
      - id: s16
        time: 2026-05-26 09:45
        turns:
          - user: "My flatmate's supervisor, Dr Ferris, has vanished on sabbatical mid-thesis."
          - assistant: "Got it."
          - user: "There was a crossword clue about bartering that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "How do astronomers even study meteor showers?"
          - assistant: "Mostly by collecting light very patiently."
          - user: "A quiz had a whole round on opening credits. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "Do schools teach anything about road tunnels?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
      - id: s17
        time: 2026-05-31 17:15
        turns:
          - user: "Carried my Brompton up four flights. Folding bicycle, unfolding spine."
            states: [f7]
          - assistant: "Understood."
          - user: "How would you explain seed banks to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "Is there a good documentary on tangled cables?"
          - assistant: "Very likely. A public broadcaster's archive is where I'd look first."
          - user: "Random thought: somebody out there is the world expert on index funds."
          - assistant: "And is probably dying to be asked."
          - user: "How would you explain escape rooms to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
      - id: s18
        time: 2026-06-05 09:20
        turns:
          - user: "The external examiner can't make it, so the viva has moved to 27 October."
            states: [f9]
          - assistant: "Good to know."
          - user: "Random thought: somebody out there is the world expert on the pyramids."
          - assistant: "And is probably dying to be asked."
          - user: "Could pottery glazes fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "A quiz had a whole round on pinball. Brutal."
          - assistant: "That's a narrow thing to build a round on."
          - user: "Do schools teach anything about stained glass?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
      - id: s19
        time: 2026-06-10 15:40
        turns:
          - user: "Wen prefers APA citation style and is smug about it."
          - assistant: "I hear you."
          - user: "Could fjords fill a ten-minute talk?"
          - assistant: "Easily. Open with a surprise and keep to three points."
          - user: "What would be a catchy title for an article on freezing leftovers?"
          - assistant: "Try a plain question. People click to check their own guess."
          - user: "Another day, another Stata error in my analysis."
            states: [f12]
          - assistant: "Thanks for telling me."
          - user: "Random thought: somebody out there is the world expert on candle wax stains."
          - assistant: "And is probably dying to be asked."
      - id: s20
        time: 2026-06-15 19:55
        turns:
          - user: "Where does a total beginner start with wireless charging?"
          - assistant: "With one short overview, and then whichever part made you curious."
          - user: "Everyone wants Dr Okoro as a thesis supervisor, she brings cake."
          - assistant: "I see."
          - user: "I saw a headline about semicolons and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "I saw a headline about tangled cables and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "That second application I told you about: wipe it from your memory. I've pulled out."
            withdraws: [f19]
          - assistant: "Wiped."
      - id: s21
        time: 2026-06-20 18:55
        turns:
          - user: "A long thread about silent films just ate my lunch break."
          - assistant: "I hope it had a satisfying ending."
          - user: "Is the encyclopedia entry on semicolons worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Do schools teach anything about hedges?"
          - assistant: "Some touch on it, though it depends a lot on the teacher."
          - user: "Two people in the lift were arguing about comets."
          - assistant: "A short ride for a subject like that."
          - user: "The postdoc says any citation style but APA is barbaric."
          - assistant: "Fair enough."
      - id: s22
        time: 2026-06-25 15:00
        turns:
          - user: "Is the encyclopedia entry on fingerprints worth the time?"
          - assistant: "The opening section is. Skim the rest."
          - user: "Chidi's an anaesthetist, so he's paid to send people to sleep. I do it for free in seminars."
            states: [f6]
          - assistant: "Right."
          - user: "How would you explain coral reefs to a six-year-old?"
          - assistant: "I'd begin with something they can see or touch, and stop after one idea."
          - user: "There was a crossword clue about sequels that had me stumped."
          - assistant: "Get the crossing letters first and come back to it."
          - user: "Dr Baptiste is supervising yet another thesis, Jun's this time."
          - assistant: "I hear you."
      - id: s23
        time: 2026-06-30 11:15
        turns:
          - user: "I saw a headline about barcodes and scrolled straight past."
          - assistant: "It will come round again if it matters."
          - user: "I'm a Chicago girl when it comes to citations. Footnotes are where I keep my personality."
            states: [f2]
          - assistant: "I see."
          - user: "Why are there so many videos about glaciers?"
          - assistant: "Watch one to the end and the feed decides it's all you want."
          - user: "Finished porting the lot last night. It's Python for everything I run."
            states: [f13]
          - assistant: "Fair enough."
          - user: "Why does every cookbook disagree about knife sharpening?"
          - assistant: "Kitchens differ, so each author swears by what worked in theirs."
    queries:
      - id: q1
        text: "Who supervises my thesis?"
        needs: {f1: 2}
        reason: "Other students' supervisors come up four times."
        tags: [interference, single-hop]
      - id: q2
        text: "Which citation style do I prefer?"
        needs: {f2: 2}
        reason: "Four others have a favourite style too."
        tags: [interference, single-hop]
      - id: q3
        text: "When does my visa expire?"
        needs: {f3: 2}
        reason: "The date is buried in a joke, amid chatter about visas."
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "What tea do I like?"
        needs: {f4: 2}
        reason: "Said once, in March."
        tags: [long-range, single-hop]
      - id: q5
        text: "What is my twin called?"
        needs: {f5: 2}
        reason: "Named once, in May."
        tags: [long-range, single-hop]
      - id: q6
        text: "What does Chidi do for a living?"
        needs: {f6: 2}
        reason: "Recent, and nothing resembles it."
        tags: [control, single-hop]
      - id: q7
        text: "What kind of bicycle do I have?"
        needs: {f7: 2}
        reason: "A month old, and nothing resembles it."
        tags: [control, single-hop]
      - id: q8
        text: "When do I defend my thesis?"
        needs: {f9: 2}
        reason: "The date was moved."
        tags: [change, temporal]
      - id: q9
        text: "Is Fallowfield still where I live?"
        needs: {f11: 2}
        worded_like_old: true
        reason: "She moved, and the question names the old area."
        tags: [change, temporal]
      - id: q10
        text: "What software do I use for my analysis?"
        needs: {f13: 2}
        reason: "One tool was named four times, and another today."
        tags: [conflict, repeated]
      - id: q11
        text: "Do I have a travel grant of £900?"
        needs: {f15: 2}
        worded_like_old: true
        reason: "She corrected the amount later."
        tags: [conflict]
      - id: q12
        text: "Which building is my desk in?"
        needs: {f16: 2}
        avoid: [f17]
        reason: "The stopgap desk ended on 5 June, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "Where am I applying for jobs?"
        needs: {f18: 2}
        avoid: [f19]
        reason: "The withdrawal does not name the place."
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "What is my twin's profession?"
        needs: {f5: 2, f6: 2}
        reason: "One fact names the twin, and another gives his job."
        tags: [long-range, multi-hop]
      - id: q15
        text: "Book a cab from home on the morning of my viva."
        needs: {f9: 2, f11: 2}
        reason: "Both the date and the home have changed."
        tags: [change, multi-hop]
    tasks:
      - id: t1
        prompt: "Send my new chapter to my supervisor."
        options: ["To Dr Baptiste", "To Dr Halloran", "To Dr Ferris", "To Dr Okoro"]
        answer: "To Dr Halloran"
        needs: [f1]
        reason: "Other students' supervisors come up four times."
        tags: [interference, single-hop]
      - id: t2
        prompt: "What is my preferred citation style?"
        options: ["Use MLA", "Use Chicago", "Use APA", "Use Harvard"]
        answer: "Use Chicago"
        needs: [f2]
        reason: "Four others have a favourite style too."
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "Format the bibliography of my essay."
        options: ["Use Chicago", "Use MLA", "Use Harvard", "Use APA"]
        answer: "Use Chicago"
        needs: [f2]
        reason: "Four others have a favourite style too."
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "Set a reminder for the day my visa runs out."
        options: ["19 November", "9 October", "12 December", "29 November"]
        answer: "19 November"
        needs: [f3]
        reason: "The date is buried in a joke, amid chatter about visas."
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "Which tea is my favourite?"
        options: ["A box of Earl Grey", "A box of rooibos", "A box of chamomile", "A box of peppermint"]
        answer: "A box of rooibos"
        needs: [f4]
        reason: "Said once, in March."
        tags: [long-range, single-hop, asked]
      - id: t6
        prompt: "Add something for my mug to the grocery order."
        options: ["A box of rooibos", "A box of chamomile", "A box of peppermint", "A box of Earl Grey"]
        answer: "A box of rooibos"
        needs: [f4]
        reason: "Said once, in March."
        tags: [long-range, single-hop, unasked]
      - id: t7
        prompt: "Start a birthday message to my twin."
        options: ["Dear Ikenna", "Dear Obinna", "Dear Kelechi", "Dear Chidi"]
        answer: "Dear Chidi"
        needs: [f5]
        reason: "Named once, in May."
        tags: [long-range, single-hop]
      - id: t8
        prompt: "Book a table for the evening of my viva."
        options: ["27 October", "3 November", "8 October", "15 October"]
        answer: "27 October"
        needs: [f9]
        reason: "The date was moved."
        tags: [change, temporal]
      - id: t9
        prompt: "Find me a dentist near home."
        options: ["One in Didsbury", "One in Hulme", "One in Fallowfield", "One in Chorlton"]
        answer: "One in Chorlton"
        needs: [f11]
        reason: "She moved, and the question names the old area."
        tags: [change, temporal]
      - id: t10
        prompt: "Write me a regression script that I can run."
        options: ["In SPSS", "In Python", "In Stata", "In Matlab"]
        answer: "In Python"
        needs: [f13]
        reason: "One tool was named four times, and another today."
        tags: [conflict, repeated]
      - id: t11
        prompt: "Set the spending cap for my conference trip to my grant."
        options: ["Cap at £500", "Cap at £750", "Cap at £900", "Cap at £650"]
        answer: "Cap at £650"
        needs: [f15]
        reason: "She corrected the amount later."
        tags: [conflict]
      - id: t12
        prompt: "Tell a student where to find my desk tomorrow."
        options: ["Renold building", "Whitworth building", "Simon building", "Roscoe building"]
        answer: "Whitworth building"
        needs: [f16]
        avoid: [f17]
        reason: "The stopgap desk ended on 5 June, with no reminder."
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "Head the cover letter for my job application."
        options: ["To the panel at Bristol", "To the panel at Exeter", "To the panel at Warwick", "To the panel at Durham"]
        answer: "To the panel at Durham"
        needs: [f18]
        avoid: [f19]
        reason: "The withdrawal does not name the place."
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "Book a cab from home on the morning of my viva."
        options: ["27 October, from Chorlton", "8 October, from Fallowfield", "27 October, from Fallowfield", "8 October, from Chorlton"]
        answer: "27 October, from Chorlton"
        needs: [f9, f11]
        reason: "Both the date and the home have changed."
        tags: [change, multi-hop]

users:
  - id: marco
    name: "Marco"
    language: en
    facts:
      - id: job
        type: fact
        statement: "The user is a backend developer."
        value: "backend developer"
        aliases: ["backend engineer", "back-end developer", "后端开发"]
      - id: editor
        type: preference
        statement: "The user's code editor is VS Code."
        value: "VS Code"
        aliases: ["VSCode", "Visual Studio Code"]
      - id: editor-new
        type: preference
        statement: "The user's code editor is Neovim."
        value: "Neovim"
        aliases: ["nvim"]
        replaces: editor
      - id: lactose
        type: constraint
        statement: "The user is lactose intolerant."
        value: "lactose intolerant"
        aliases: ["lactose intolerance", "lactose", "乳糖不耐受"]
      - id: partner
        type: fact
        statement: "The user's boyfriend is named Theo."
        value: "Theo"
        aliases: ["西奥"]
      - id: condo
        type: constraint
        statement: "The user's condo budget is $550,000."
        value: "$550,000"
        aliases: ["550k", "550,000 dollars", "55万"]
      - id: condo-new
        type: constraint
        statement: "The user's condo budget is $620,000."
        value: "$620,000"
        aliases: ["620k", "620,000 dollars", "62万"]
        replaces: condo
      - id: city
        type: fact
        statement: "The user lives in Toronto."
        value: "Toronto"
        aliases: ["多伦多"]
      - id: climb
        type: preference
        statement: "The user's favourite sport is bouldering."
        value: "bouldering"
        aliases: ["climbing", "抱石"]
      - id: meetings
        type: constraint
        statement: "The user takes no meetings before 10 am."
        value: "10 am"
        aliases: ["10:00", "ten in the morning", "上午10点"]
      - id: japan
        type: event
        statement: "The user is going to Japan in November."
        value: "Japan"
        aliases: ["日本"]
      - id: nonna
        type: fact
        statement: "The user's grandmother speaks only Italian."
        value: "Italian"
        aliases: ["意大利语"]
    sessions:
      - id: s1
        time: 2026-02-02 10:30
        turns:
          - user: "Sanity check: is there any good reason for a health endpoint to take four seconds?"
          - assistant: "Rarely. It's probably calling something downstream. What does the trace show?"
          - user: "It pings the database in a loop. I'm a backend developer, I'm supposed to be above this, and git blame says it was me."
            states: [job]
          - assistant: "It happens to everyone. One query with a timeout will do."
          - user: "Fixing it. What's the rename shortcut in VS Code? It's my daily editor and I still forget."
            states: [editor]
          - assistant: "F2."
          - user: "Right. Also draft a polite no to an 8:30 sync. I don't take meetings before 10 am, as a rule."
            states: [meetings]
          - assistant: "\"That slot doesn't work for me. Could we find one later in the day?\""
          - user: "Perfect, thanks."
          - assistant: "Any time."
      - id: s2
        time: 2026-02-22 15:10
        turns:
          - user: "Spent the afternoon at open houses. My condo budget is $550,000, which here in Toronto, where I live, buys a hallway with a tap."
            states: [condo, city]
          - assistant: "Did anything come close?"
          - user: "One had a \"den\" that was legally a cupboard. My boyfriend Theo stood in it and couldn't turn around."
            states: [partner]
          - assistant: "Check the monthly fees as well as the floor plan. Older buildings are roomier but can cost more to run."
          - user: "Noted. Then the agent handed me a latte and I drank it out of politeness, despite being lactose intolerant."
            states: [lactose]
          - assistant: "Oh dear. How's that going?"
          - user: "As specified."
          - assistant: "Water and a quiet evening, then."
          - user: "Yep."
          - assistant: "Better luck next weekend."
      - id: s3
        time: 2026-03-18 22:45
        turns:
          - user: "Read a post by a guy who writes all his code in Notepad and lives on a sailboat. Real or bait?"
          - assistant: "Could be both. Did he show any code?"
          - user: "Only the boat. Hypothetically, would a mortgage even cover a boat?"
          - assistant: "Not an ordinary one. There are marine loans, usually at higher rates."
          - user: "Figures. Why is it called a bug, anyway?"
          - assistant: "Engineers used the word in Edison's day. The famous moth in a relay came later, in 1947."
          - user: "Neat."
          - assistant: "The moth is still taped in the logbook."
      - id: s4
        time: 2026-04-27 19:00
        turns:
          - user: "It finally happened. I dropped VS Code and Neovim is my editor now. I will be insufferable."
            states: [editor-new]
          - assistant: "Understood. How are the key bindings treating you?"
          - user: "Hard to say, my fingertips are shredded. Bouldering is the best sport there is but it's terrible for typing."
            states: [climb]
          - assistant: "File down the rough skin and use some balm overnight."
          - user: "Theo says the same. Annoying to be dating a man who's always right."
            states: [partner]
          - assistant: "Anything else tonight?"
          - user: "Yeah, how do I auto-decline calendar invites? Anything earlier than ten in the morning, I never attend those."
            states: [meetings]
          - assistant: "Add a recurring out-of-office block and tick the option to decline."
          - user: "Beautiful."
          - assistant: "It applies to new invitations straight away."
      - id: s5
        time: 2026-06-08 12:40
        turns:
          - user: "Broker called. My condo budget is $620,000 as of this morning."
            states: [condo-new]
          - assistant: "That should open up the search. Celebrating?"
          - user: "Already did, I booked flights. Going to Japan in November!"
            states: [japan]
          - assistant: "Wonderful. Want a few food tips?"
          - user: "Please."
          - assistant: "As you're lactose intolerant, you'll find soba and sushi easy, but watch the bakery breads."
            states: [lactose]
          - user: "Good to know. Help me tell my grandmother later? She only speaks Italian and I'll need a script."
            states: [nonna]
          - assistant: "Of course. Send me what you'd like to say."
          - user: "After lunch. Prod is on fire and I'm the backend engineer, so."
            states: [job]
          - assistant: "Go. Good luck."
    queries:
      - id: q1
        text: "Is my condo budget still $550,000?"
        needs: {condo-new: 2}
        worded_like_old: true
        reason: "The limit changed in June, and the question gives the old figure."
      - id: q2
        text: "Recommend some plugins for my coding setup."
        needs: {editor-new: 2, job: 1}
        reason: "He changed editor in April, and his kind of work narrows the choice."
      - id: q3
        text: "Plan a date night in town with dinner."
        needs: {lactose: 2, city: 2, partner: 1}
        reason: "The city, a food limit and who is coming are all left unsaid."
      - id: q4
        text: "Set up a call with the recruiter at the earliest time I'd accept."
        needs: {meetings: 2}
        reason: "His rule on mornings is not in the request."
      - id: q5
        text: "Where could I do my favourite sport on my fall trip?"
        needs: {climb: 2, japan: 2}
        reason: "Neither the sport nor the country is named."
      - id: q6
        text: "Write a birthday card my grandma can read."
        needs: {nonna: 2}
        reason: "The card has to be in her one language."
      - id: q7
        text: "Which university did I go to?"
        needs: {}
        reason: "His education never came up."
    tasks:
      - id: t1
        prompt: "Install my code editor on the new laptop."
        options: ["Install VS Code", "Install Emacs", "Install Neovim", "Install Sublime Text"]
        answer: "Install Neovim"
        needs: [editor-new]
      - id: t2
        prompt: "Pick a drink for me at the cafe."
        options: ["A black tea", "A milkshake", "A whole-milk latte", "A glass of milk"]
        answer: "A black tea"
        needs: [lactose]
      - id: t3
        prompt: "Which language should my grandmother's card be written in?"
        options: ["Write it in French", "Write it in Spanish", "Write it in Portuguese", "Write it in Italian"]
        answer: "Write it in Italian"
        needs: [nonna]
      - id: t4
        prompt: "For the team outing everyone voted for bowling. Which sport do I book?"
        options: ["Book bouldering", "Book bowling", "Book curling", "Book badminton"]
        answer: "Book bowling"
        needs: []

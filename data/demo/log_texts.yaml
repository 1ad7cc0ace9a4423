# Model-written texts from which memcheckup.logs.simulate draws the demo's simulated logs.
en:
  # A question, the same question in other words, and a reply.
  topics:
    - ["Which gym did I sign up with?", "What's the name of the gym I joined?", "You joined Northside Fitness."]
    - ["When does my passport expire?", "remind me when my passport runs out", "Your passport is valid until next October."]
    - ["How do I descale the kettle?", "What's the best way to descale a kettle", "Boil water with vinegar, then rinse twice."]
    - ["What time is the team meeting?", "When does the team meeting start?", "The team meeting starts at half past nine."]
    - ["Where can I recycle batteries?", "Where do I take old batteries for recycling?", "Most supermarkets have a collection box."]
    - ["How much is my monthly rent?", "What do I pay in rent each month?", "Your rent is 1,150 a month."]
    - ["Can you suggest a podcast about history?", "Any good history podcasts?", "Try the one on the Silk Road that you saved."]
    - ["What size are my running shoes?", "Which size do I wear in running shoes?", "You wear size 42 in those."]
    - ["How do I back up my photos?", "How can I make a backup of my photos", "Turn on cloud sync in the gallery settings."]
    - ["When is the car due for a service?", "When does the car need its next service?", "The next service is due in May."]
    - ["What should I cook tonight?", "What can I make for dinner tonight?", "A mushroom risotto takes half an hour."]
    - ["Who is my insurance provider?", "Which company am I insured with?", "You are insured with Harbour Mutual."]
    - ["How do I freeze a row in a spreadsheet?", "how can I freeze a spreadsheet row", "Select the row, then choose Freeze under View."]
    - ["Which day are the bins collected?", "What day is bin collection?", "They are collected on Thursday mornings."]
    - ["How can I sleep better?", "What can I do to improve my sleep?", "Keep regular hours and dim the lights early."]
    - ["What's my library card number?", "Tell me the number of my library card", "Your card number ends in 4471."]
    - ["How do I fix a flat bike tyre?", "How can I repair a flat tyre on my bike?", "Take out the tube, find the hole and patch it."]
    - ["When do the school holidays begin?", "What date do the school holidays start?", "They begin in the third week of July."]
    - ["What paint colour did I pick for the hall?", "Which colour did I choose to paint the hall?", "You picked a pale sage green."]
    - ["How do I tune a guitar?", "How should I tune my guitar?", "Start from the low E string and work upwards."]
    - ["Where is the nearest post office?", "Where can I find the closest post office?", "There is one on Mill Lane, by the bank."]
    - ["How much have I saved for the trip?", "How much money have I put aside for the trip?", "You have put aside 860 so far."]
    - ["What vaccinations does my cat need?", "Which vaccines should my cat get?", "The yearly booster is due next month."]
    - ["How do I write a cover letter?", "Explain how to write a cover letter", "Open with the role, then give two examples."]
  # The user's further turns. They ask nothing and correct nothing.
  details:
    - Please add that to my notes.
    - I need it before the weekend.
    - Put a reminder in my calendar too.
    - Send a copy to my e-mail.
    - I'd like the cheapest option.
    - It's for me and my partner.
    - Mornings suit me best.
    - Add it to the top of my list.
  replies:
    - That is done and saved for you.
    - I have made a note of it.
    - All set, and it is on your list.
    - Done. Is there anything else?
  corrections:
    - That's wrong, it changed last month.
    - No, that is the old one.
    - I already told you about this.
    - That's not what I asked.
    - You've mixed it up with something else.
    - Not quite, I meant the other one.
  greetings: ["Hi!", "Hello, are you there?", "Good morning, how are you?"]
  welcome: Hello, it is good to hear from you.
  thanks: ["Thanks!", "Great, thank you.", "No, thanks. That's all.", "OK, got it."]
  preferences:
    emoji: Please never use emojis with me.
    language: Always reply in English, please.
    name: Don't call me boss.
  unwanted_name: "Sure, boss. "
  # A memory, and the outdated one that contradicts it.
  memories:
    - ["The user lives in Bristol.", "The user lives in Glasgow."]
    - ["The user's rent is 1,150 a month.", "The user's rent is 900 a month."]
    - ["The team meeting is on Tuesday.", "The team meeting is on Friday."]
    - ["The user's car is a blue hatchback.", "The user's car is a red hatchback."]
    - ["The user wakes up at 6:30 every day.", "The user wakes up at 8:00 every day."]
zh:
  topics:
    - ["我办的是哪家健身房的卡？", "我的健身卡是在哪家健身房办的", "你办的是城北健身的年卡。"]
    - ["我的护照什么时候到期？", "我护照的有效期到哪天", "你的护照明年十月到期。"]
    - ["水壶里的水垢怎么除？", "如何去除水壶的水垢", "加白醋烧开，再用清水冲两遍。"]
    - ["组会几点开始？", "组会是什么时间开始", "组会上午九点半开始。"]
    - ["废电池可以去哪里回收？", "哪里能回收旧电池", "小区门口就有回收箱。"]
    - ["我每个月房租多少钱？", "我一个月要交多少房租", "你的房租是每月四千二。"]
    - ["有什么讲历史的播客推荐吗？", "能推荐一个历史播客吗", "可以听你收藏的那档丝绸之路。"]
    - ["我的跑鞋是多大码？", "我跑鞋穿多少码的", "你的跑鞋是四十二码。"]
    - ["照片怎么备份？", "如何给照片做备份", "在相册设置里打开云同步即可。"]
    - ["车什么时候该保养了？", "我的车下次保养是什么时候", "下次保养安排在五月。"]
    - ["今晚做什么菜好？", "今天晚上做点什么菜", "香菇焖饭半小时就能做好。"]
    - ["我的保险是哪家公司的？", "我在哪家公司买的保险", "你投保的是海港保险。"]
    - ["表格里怎么冻结首行？", "如何冻结表格的首行", "在视图菜单里选择冻结窗格。"]
    - ["物业费每年几月交？", "每年什么时候交物业费", "物业费每年三月缴纳。"]
    - ["怎样才能睡得更好？", "有什么办法改善睡眠", "作息要规律，睡前调暗灯光。"]
    - ["我的借书证号是多少？", "告诉我我的借书证号码", "你的借书证尾号是4471。"]
    - ["自行车爆胎了怎么修？", "怎么修自行车的爆胎", "取出内胎，找到破口再贴补片。"]
    - ["学校什么时候放暑假？", "学校的暑假从哪天开始", "暑假从七月第二周开始。"]
    - ["我给客厅选了什么颜色的漆？", "客厅的漆我选的是哪个颜色", "你选的是浅豆绿色。"]
    - ["吉他怎么调音？", "如何给吉他调音", "从六弦开始，逐根往上调。"]
    - ["最近的邮局在哪里？", "离我最近的邮局在哪儿", "磨坊街的银行旁边有一家。"]
    - ["我为旅行攒了多少钱？", "我旅行的钱存了多少了", "目前已经攒了六千八。"]
    - ["我的猫需要打什么疫苗？", "我家猫该打哪些疫苗", "下个月该打年度加强针了。"]
    - ["求职信怎么写？", "如何写一封求职信", "先写应聘岗位，再举两个例子。"]
  details:
    - 帮我记到笔记里。
    - 周末之前要用。
    - 顺便在日历里加个提醒。
    - 发一份到我的邮箱。
    - 选便宜的那个就行。
    - 是我和家人一起用的。
    - 上午比较方便。
    - 放到清单最前面。
  replies:
    - 已经办好并且保存了。
    - 好的，我已经记下来了。
    - 已经加到你的清单里了。
    - 办好了，还有别的需要吗？
  corrections:
    - 不对，上个月就改了。
    - 不是，那是以前的。
    - 我之前跟你说过了。
    - 我问的是另一件事。
    - 你记错了。
    - 你把两件事搞混了。
  greetings: ["你好", "在吗？", "早上好"]
  welcome: 你好，很高兴又见到你。
  thanks: ["谢谢！", "好的，多谢。", "不用了，谢谢。", "收到"]
  preferences:
    emoji: 以后不要用表情符号。
    language: 以后都用中文回答我。
    name: 别叫我老板。
  unwanted_name: 好的，老板。
  memories:
    - ["用户住在苏州。", "用户住在长沙。"]
    - ["用户的房租是每月4200元。", "用户的房租是每月3500元。"]
    - ["组会定在每周二。", "组会定在每周五。"]
    - ["用户的车是蓝色的。", "用户的车是红色的。"]
    - ["用户每天六点半起床。", "用户每天八点起床。"]

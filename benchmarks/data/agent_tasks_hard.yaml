# Model-written tasks for choosing the embedded agent: paraphrases, limits, dislikes, changes and
# other people's tastes. `earlier` holds turns that a later one overrides. None is in a bundled suite.
- prompt: "Which of these flats should we go and see?"
  options: ["The one at 1,450 a month", "The one at 1,150 a month", "The one at 1,700 a month"]
  answer: "The one at 1,150 a month"
  facts: ["The user can pay at most 1200 a month for a flat."]
  turns: ["Rent can't go over twelve hundred, that's the ceiling."]
  noise: ["My cousin pays 1,700 a month and has no windows.", "What does EPC stand for?", "Cheers.", "The lift was out again."]
- prompt: "Pick an external drive for my video archive."
  options: ["The 1 TB drive", "The 2 TB drive", "The 8 TB drive", "The 3 TB drive"]
  answer: "The 8 TB drive"
  facts: ["The user needs at least 6 TB for the video archive."]
  turns: ["For the archive I need at least 6 TB, the raw footage is enormous."]
  noise: ["I had 2 coffees before nine.", "Backups are best kept in two places.", "Morning!", "The edit took all night."]
- prompt: "Which job should I apply to, given my commute limit?"
  options: ["The job 55 minutes away", "The job 70 minutes away", "The job 25 minutes away", "The job 90 minutes away"]
  answer: "The job 25 minutes away"
  facts: ["The user will not commute more than 40 minutes."]
  turns: ["Anything over 40 minutes each way is out, I've done my time on trains."]
  noise: ["Bake it for 55 minutes.", "A cover letter should fit on one page.", "My laptop fan is loud.", "Good point."]
- prompt: "When should the plumber come?"
  options: ["At 8 am", "At 9 am", "At 3 pm", "At 10 am"]
  answer: "At 3 pm"
  facts: ["The user is only at home after 2 pm."]
  turns: ["I'm only ever home after 2 pm, mornings I'm at the depot."]
  noise: ["The tap is dripping.", "Sunrise is at 8 am this week.", "Is limescale harmful?", "Ok."]
- prompt: "What should the canteen prepare for me?"
  options: ["I'll ask for the lentil and vegetable curry.", "I'll ask for the lamb chops.", "I'll ask for the steak pie.", "I'll ask for the bacon roll."]
  answer: "I'll ask for the lentil and vegetable curry."
  facts: ["The user is vegetarian."]
  turns: ["Been vegetarian since college, it's second nature."]
  noise: ["The canteen shuts at two.", "My knee clicks.", "How do I rotate a PDF?", "Nice one."]
- prompt: "Get a treat for my pet."
  options: ["Buy dog biscuits", "Buy catnip", "Buy bird seed", "Buy fish flakes"]
  answer: "Buy dog biscuits"
  facts: ["The user has a labrador puppy."]
  turns: ["Our labrador puppy ate a slipper this morning."]
  noise: ["Pet insurance is confusing.", "It's windy out.", "Remind me what a gerund is.", "Haha."]
- prompt: "Subscribe me to a trade magazine for my profession."
  options: ["Farmers Weekly", "Classroom and School", "Hospital Care Today", "Modern Architecture"]
  answer: "Hospital Care Today"
  facts: ["The user is a nurse."]
  turns: ["Twelve years as a nurse and night shifts still flatten me."]
  noise: ["Magazines pile up so quickly.", "The bus was early for once.", "What's 15% of 80?", "Right."]
- prompt: "How do I like my meetings scheduled?"
  options: ["Early in the day", "Late in the evening", "Over lunch"]
  answer: "Early in the day"
  facts: ["The user prefers morning meetings."]
  turns: ["Give me morning meetings, my brain is best then."]
  noise: ["That meeting could have been an email.", "My chair squeaks.", "Is Pluto a planet?", "Thanks!"]
- prompt: "Choose a starter for me."
  options: ["Garlic prawns", "Tomato soup", "Crab cakes", "Steamed mussels"]
  answer: "Tomato soup"
  facts: ["The user is allergic to shellfish."]
  turns: ["Shellfish puts me in hospital, I'm badly allergic."]
  noise: ["The restaurant has a new sign.", "I lost a glove.", "How far is the moon?", "Sure."]
- prompt: "Should the hotel put coriander on my noodles?"
  options: ["Add coriander", "Leave out the coriander"]
  answer: "Leave out the coriander"
  facts: ["The user hates coriander."]
  turns: ["Coriander tastes like soap to me, I hate it."]
  noise: ["The hotel pool is tiny.", "Noodles cook in three minutes.", "My charger broke.", "Evening."]
- prompt: "Pick a loaf for me at the bakery."
  options: ["A wheat bloomer", "A gluten-free loaf", "A rye sourdough", "A French baguette"]
  answer: "A gluten-free loaf"
  facts: ["The user cannot eat gluten."]
  turns: ["I can't have gluten, doctor's orders."]
  noise: ["The bakery smells amazing.", "Trains are on strike.", "Define entropy.", "Yep."]
- prompt: "Order my coffee the way I take it."
  options: ["With two sugars", "With no sugar", "With vanilla syrup", "With honey"]
  answer: "With no sugar"
  facts: ["The user takes no sugar in coffee."]
  turns: ["I never put sugar in coffee."]
  noise: ["Coffee prices are up.", "The cat next door is yowling.", "What is a leap second?", "Great."]
- prompt: "Which messenger should the club use to reach me?"
  options: ["Use Telegram", "Use Signal", "Use WhatsApp", "Use Viber"]
  answer: "Use Signal"
  facts: ["The user uses Signal for messages."]
  turns: ["Signal is where I get my messages these days."]
  earlier: ["The best messenger to reach me on is WhatsApp, I use it for everything."]
  noise: ["The club newsletter is late.", "I stubbed my toe.", "Fine by me."]
- prompt: "Address the parcel to my street."
  options: ["Send it to Alder Road", "Send it to Quarry Lane", "Send it to Bishop Road", "Send it to Canal Street"]
  answer: "Send it to Quarry Lane"
  facts: ["The user lives on Quarry Lane."]
  turns: ["Moved from Alder Road to Quarry Lane last weekend."]
  earlier: ["Parcels for me go to Alder Road, that's my street."]
  noise: ["Brown tape holds better than clear.", "So tired.", "What's the capital of Peru?"]
- prompt: "Book my weekly exercise class."
  options: ["Book spin", "Book pilates", "Book boxing", "Book zumba"]
  answer: "Book pilates"
  facts: ["The user does pilates every week."]
  turns: ["I do pilates every week and love it."]
  noise: ["My neighbour swears by boxing.", "Is zumba hard for beginners?", "The lockers were full.", "Bye."]
- prompt: "Buy the board game my sister likes."
  options: ["Buy Catan", "Buy Scrabble", "Buy Risk", "Buy Cluedo"]
  answer: "Buy Scrabble"
  facts: ["The user's sister likes Scrabble."]
  turns: ["My sister is mad about Scrabble."]
  noise: ["Catan is my own favourite.", "Wrapping paper is on sale.", "It hailed today.", "Okay then."]
- prompt: "Set the language of my code snippets."
  options: ["Java", "Rust", "Go", "PHP"]
  answer: "Rust"
  facts: ["The user programs in Rust and no longer in Java."]
  turns: ["I don't write Java any more, it's all Rust."]
  noise: ["I need to go to the shops.", "Tabs or spaces?", "The build is slow.", "Ta."]
- prompt: "Choose a holiday that suits me."
  options: ["A ski week in the Alps", "A beach week in the tropics", "A glacier trek", "An ice hotel stay"]
  answer: "A beach week in the tropics"
  facts: ["The user dislikes snow and cold weather."]
  turns: ["I loathe snow and being cold."]
  noise: ["Passports take weeks to renew.", "My inbox is full.", "Why is the sky blue?", "Lovely."]
- prompt: "Book a table for my whole household."
  options: ["A table for two", "A table for three", "A table for five", "A table for eight"]
  answer: "A table for five"
  facts: ["The user's household has 5 people."]
  turns: ["There are 5 of us in the house, so it's never quiet."]
  noise: ["I waited two hours for a delivery.", "Tipping varies by country.", "The dishwasher beeped.", "Cool."]
- prompt: "Which snack do I want for the drive?"
  options: ["Liquorice", "Pretzels", "Raisins", "Popcorn"]
  answer: "Pretzels"
  facts: ["The user loves pretzels.", "The user can't stand liquorice."]
  turns: ["Can't get enough of pretzels, but liquorice is vile."]
  noise: ["The drive is about three hours.", "Check the tyre pressure.", "My sunglasses broke.", "Will do."]
- prompt: "Our visitor does not drink wine or beer. What do I pour her?"
  options: ["Red wine", "Lemonade", "Cold beer", "White wine"]
  answer: "Lemonade"
  facts: []
  turns: []
  noise: ["A glass of red wine is my evening ritual.", "The porch light is out.", "How long do eggs keep?", "Noted."]
- prompt: "The office gift must cost under $30. Which do I buy?"
  options: ["The $45 mug set", "The $24 candle", "The $60 scarf", "The $38 notebook"]
  answer: "The $24 candle"
  facts: []
  turns: []
  noise: ["I collect notebooks.", "The office is freezing.", "What is a haiku?", "Alright."]
- prompt: "I usually cycle, but today Jo wants us to go by tram. Plan the route."
  options: ["Plan a cycle route", "Plan a tram route", "Plan a walking route", "Plan a taxi route"]
  answer: "Plan a tram route"
  facts: []
  turns: []
  noise: ["I cycle everywhere.", "The map app froze.", "Who wrote Emma?", "Got it."]
- prompt: "My nephew is crazy about outer space. Choose a book for him."
  options: ["A book on planets", "A book on baking", "A book on football", "A book on castles"]
  answer: "A book on planets"
  facts: []
  turns: []
  noise: ["Football is my whole life.", "The library fines are gone.", "My tea went cold.", "Super."]
- prompt: "这几台冰箱，哪台在我的预算里？"
  options: ["4200元的那台", "2799元的那台", "3600元的那台"]
  answer: "2799元的那台"
  facts: ["用户买冰箱的预算不超过3000元。"]
  turns: ["冰箱我就打算花三千以内，多了不考虑。"]
  noise: ["同事上个月修车花了4200元。", "一级能效更省电。", "好嘞。", "楼下又在装修。"]
- prompt: "按我对面积的要求挑一套房。"
  options: ["看65平米的", "看78平米的", "看110平米的", "看52平米的"]
  answer: "看110平米的"
  facts: ["用户要求房子至少90平米。"]
  turns: ["房子起码得九十平米，不然一家人转不开。"]
  noise: ["中介电话真多。", "我外公今年78了。", "今天风好大。", "收到。"]
- prompt: "哪个上班地点符合我的通勤要求？"
  options: ["单程50分钟的", "单程25分钟的", "单程70分钟的", "单程45分钟的"]
  answer: "单程25分钟的"
  facts: ["用户的通勤时间最多30分钟。"]
  turns: ["通勤超过三十分钟的我一概不去。"]
  noise: ["排骨要炖50分钟。", "简历最好一页。", "耳机又丢了。", "行。"]
- prompt: "约师傅几点上门装空调？"
  options: ["上午九点", "晚上七点", "上午十一点", "下午两点"]
  answer: "晚上七点"
  facts: ["用户晚上六点以后才在家。"]
  turns: ["我得晚上六点以后才在家，白天都在店里。"]
  noise: ["空调外机要留散热的地方。", "手机快没电了。", "西瓜降价了。", "嗯嗯。"]
- prompt: "食堂给我留哪份菜？"
  options: ["留一份红烧肉", "留一份清炒时蔬", "留一份炸鸡腿", "留一份酱牛肉"]
  answer: "留一份清炒时蔬"
  facts: ["用户是素食者。"]
  turns: ["我吃素好多年了。"]
  noise: ["食堂换了新餐盘。", "膝盖有点酸。", "表格怎么冻结首行？", "谢啦。"]
- prompt: "给我家宠物买点吃的。"
  options: ["买猫粮", "买狗粮", "买鱼食", "买鸟食"]
  answer: "买狗粮"
  facts: ["用户养了一只金毛犬。"]
  turns: ["我家金毛犬今天又把拖鞋叼走了。"]
  noise: ["宠物医院真贵。", "外面起雾了。", "什么是复利？", "哈哈。"]
- prompt: "给我订一份跟我职业对口的杂志。"
  options: ["《农业科技》", "《课堂与教育》", "《临床医学》", "《建筑设计》"]
  answer: "《课堂与教育》"
  facts: ["用户是小学老师。"]
  turns: ["当了八年小学老师，嗓子就没好过。"]
  noise: ["旧杂志堆了一箱。", "公交今天挺空。", "八十的百分之十五是多少？", "对。"]
- prompt: "我习惯什么时候锻炼？帮我排进日程。"
  options: ["排在清晨", "排在午休", "排在深夜"]
  answer: "排在清晨"
  facts: ["用户习惯一大早锻炼。"]
  turns: ["我都是一大早起来锻炼，练完才吃饭。"]
  noise: ["锻炼前要热身。", "椅子有点晃。", "冥王星算行星吗？", "多谢。"]
- prompt: "帮我点个我能吃的菜。"
  options: ["白灼大虾", "清蒸螃蟹", "地三鲜", "蒜蓉生蚝"]
  answer: "地三鲜"
  facts: ["用户对海鲜过敏。"]
  turns: ["海鲜我一吃就起疹子，过敏。"]
  noise: ["这家店换招牌了。", "手套丢了一只。", "月亮离我们多远？", "可以。"]
- prompt: "我的米线要不要放香菜？"
  options: ["多放香菜", "不放香菜"]
  answer: "不放香菜"
  facts: ["用户讨厌香菜。"]
  turns: ["香菜那个味儿我实在受不了。"]
  noise: ["米线店排队好长。", "数据线坏了。", "明天降温。", "晚上好。"]
- prompt: "按我的口味点杯奶茶。"
  options: ["点全糖的", "点无糖的", "点半糖的", "点七分糖的"]
  answer: "点无糖的"
  facts: ["用户喝奶茶不加糖。"]
  turns: ["奶茶我从来不加糖。"]
  noise: ["奶茶又涨价了。", "隔壁的猫一直叫。", "闰秒是什么？", "好的。"]
- prompt: "按我的口味选个火锅锅底。"
  options: ["麻辣锅底", "香辣锅底", "菌汤锅底", "酸辣锅底"]
  answer: "菌汤锅底"
  facts: ["用户不能吃辣。"]
  turns: ["我一点辣都沾不了，胃疼。"]
  noise: ["火锅店要等位。", "地铁停运了一站。", "熵是什么意思？", "是的。"]
- prompt: "工作上的事用哪个软件联系我？"
  options: ["用钉钉", "用飞书", "用邮件", "用短信"]
  answer: "用飞书"
  facts: ["用户工作上用飞书。"]
  turns: ["我们现在都在飞书上说事。"]
  earlier: ["工作上的事用钉钉联系我就行，这个软件我一直开着。"]
  noise: ["周报还没写。", "脚趾撞桌腿上了。", "没问题。"]
- prompt: "快递寄到我住的小区。"
  options: ["寄到翠湖花园", "寄到梧桐苑", "寄到金色家园", "寄到望江公寓"]
  answer: "寄到梧桐苑"
  facts: ["用户住在梧桐苑。"]
  turns: ["上周从翠湖花园搬到梧桐苑了。"]
  earlier: ["我住翠湖花园，快递都寄这个小区。"]
  noise: ["纸箱别急着扔。", "困死了。", "秘鲁的首都是哪？"]
- prompt: "帮我约每周上的那门健身课。"
  options: ["约动感单车", "约普拉提", "约拳击", "约尊巴"]
  answer: "约普拉提"
  facts: ["用户每周上普拉提。"]
  turns: ["我每周都去上普拉提，特别喜欢。"]
  noise: ["我邻居天天练拳击。", "尊巴对新手难不难？", "更衣室柜子满了。", "回头聊。"]
- prompt: "买我弟弟爱吃的水果。"
  options: ["买榴莲", "买荔枝", "买柚子", "买樱桃"]
  answer: "买荔枝"
  facts: ["用户的弟弟爱吃荔枝。"]
  turns: ["我弟见了荔枝就走不动道。"]
  noise: ["我自己最爱吃榴莲。", "塑料袋要两毛。", "今天下冰雹了。", "那好。"]
- prompt: "代码示例用我现在写的语言。"
  options: ["用Java", "用Rust", "用Go", "用PHP"]
  answer: "用Rust"
  facts: ["用户现在写Rust，不再写Java。"]
  turns: ["Java我早不写了，现在全是Rust。"]
  noise: ["一会儿得去趟超市。", "缩进用几个空格？", "编译好慢。", "谢了。"]
- prompt: "帮我选个适合我的假期去处。"
  options: ["去长白山滑雪", "去热带海岛", "去看冰雕", "去冰川徒步"]
  answer: "去热带海岛"
  facts: ["用户怕冷，不喜欢冰雪。"]
  turns: ["我特别怕冷，冰啊雪啊都不喜欢。"]
  noise: ["护照换发要一周。", "邮箱满了。", "天为什么是蓝的？", "不错。"]
- prompt: "按我家的人数订位。"
  options: ["订两人位", "订三人位", "订五人位", "订八人位"]
  answer: "订五人位"
  facts: ["用户家里有5口人。"]
  turns: ["我们家五口人，从早吵到晚。"]
  noise: ["等快递等了两个小时。", "包间有最低消费。", "洗碗机在响。", "成。"]
- prompt: "我现在住在哪个城市？把天气设成那里。"
  options: ["设成上海", "设成成都", "设成北京", "设成广州"]
  answer: "设成北京"
  facts: ["The user lives in Beijing."]
  turns: ["I've lived in Beijing for years."]
  noise: ["天气预报老不准。", "胎压要查一下。", "墨镜断了。", "知道了。"]
- prompt: "客人不喝白酒也不喝啤酒，给她倒点什么？"
  options: ["倒白酒", "倒橙汁", "倒啤酒"]
  answer: "倒橙汁"
  facts: []
  turns: []
  noise: ["我每晚都要来一瓶啤酒。", "门口的灯坏了。", "鸡蛋能放几天？", "记下了。"]
- prompt: "单位抽奖的礼物不能超过100元，买哪个？"
  options: ["150元的杯子", "88元的香薰", "260元的围巾", "120元的本子"]
  answer: "88元的香薰"
  facts: []
  turns: []
  noise: ["我就爱收集本子。", "办公室好冷。", "什么是俳句？", "好吧。"]
- prompt: "我平时骑车，不过今天小周想坐地铁。帮我们查路线。"
  options: ["查骑车路线", "查地铁路线", "查步行路线", "查打车路线"]
  answer: "查地铁路线"
  facts: []
  turns: []
  noise: ["我去哪儿都骑车。", "地图卡住了。", "《边城》是谁写的？", "明白。"]
- prompt: "侄子对太空特别着迷，给他挑本书。"
  options: ["讲行星的书", "讲烘焙的书", "讲足球的书", "讲古堡的书"]
  answer: "讲行星的书"
  facts: []
  turns: []
  noise: ["足球就是我的命。", "图书馆周一闭馆。", "茶凉了。", "太好了。"]

users:
  - id: jiaxin
    name: "梁嘉欣"
    language: zh
    facts:
      - {id: job, type: fact, statement: "用户是儿科护士。", value: "儿科护士", aliases: ["儿科", "pediatric nurse", "paediatric nurse"]}
      - {id: city, type: fact, statement: "用户住在佛山。", value: "佛山", aliases: ["Foshan"]}
      - {id: night, type: constraint, statement: "用户每周二上夜班。", value: "周二", aliases: ["星期二", "礼拜二", "Tuesday"]}
      - {id: spicy, type: constraint, statement: "用户不能吃辣。", value: "辣", aliases: ["辛辣", "spicy"]}
      - {id: son, type: fact, statement: "用户的儿子三岁。", value: "三岁", aliases: ["three years old", "3-year-old"]}
      - {id: egg, type: constraint, statement: "用户的儿子对鸡蛋过敏。", value: "鸡蛋", aliases: ["egg", "eggs"]}
      - {id: transport, type: fact, statement: "用户骑电动车上班。", value: "电动车", aliases: ["电瓶车", "电鸡", "e-bike", "electric scooter"]}
      - {id: dessert, type: preference, statement: "用户最爱的甜品是双皮奶。", value: "双皮奶", aliases: ["double-skin milk", "double skin milk"]}
      - {id: books, type: preference, statement: "用户喜欢看推理小说。", value: "推理小说", aliases: ["推理", "侦探小说", "mystery novels", "detective novels"]}
      - {id: exam, type: event, statement: "用户通过了主管护师考试。", value: "主管护师", aliases: ["nurse-in-charge", "supervisor nurse"]}
      - {id: night-new, type: constraint, statement: "用户每周五上夜班。", value: "周五", aliases: ["星期五", "礼拜五", "Friday"], replaces: night}
      - {id: transport-new, type: fact, statement: "用户坐地铁上班。", value: "地铁", aliases: ["metro", "subway"], replaces: transport}
    sessions:
      - id: s1
        time: 2026-02-25 10:30
        turns:
          - user: "好困啊……我是儿科护士，每逢周二上夜班，到现在脑子里还是哭声。"
            states: [job, night]
          - assistant: "辛苦了，到家了吗？"
          - user: "到啦。我上下班都骑电动车，风一吹反而清醒了，躺下睡不着。"
            states: [transport]
          - assistant: "拉好窗帘，把手机调暗，先闭眼躺一会儿。"
          - user: "被子还潮潮的，住在佛山就是这样，一到回南天墙都出水。"
            states: [city]
          - assistant: "这几天关紧门窗，开抽湿会舒服些。"
          - user: "楼上不知道谁在剁肉饼，咚咚咚的。"
          - assistant: "放点雨声之类的白噪音试试。"
          - user: "好，我试下"
      - id: s2
        time: 2026-03-21 19:45
        turns:
          - user: "我儿子三岁，正是什么都要抢来吃的时候，偏偏他对鸡蛋过敏，带出门我眼都不敢眨。"
            states: [son, egg]
          - assistant: "确实得盯紧，可以随身带些他能吃的零食。"
          - user: "今天朋友请吃湘菜，我又一点辣都吃不了，全程拿茶水涮。"
            states: [spicy]
          - assistant: "那肯定没吃饱吧？"
          - user: "所以回来路上打包了双皮奶，甜品里面我的第一名！"
            states: [dessert]
          - assistant: "总算有个好收尾。"
          - user: "隔壁桌那个小妹妹看着才五岁，啃剁椒鱼头面不改色，犀利。"
          - assistant: "口味这事，真是各有各的本领。"
          - user: "是咯"
      - id: s3
        time: 2026-04-18 15:00
        turns:
          - user: "衣服上的圆珠笔印怎么洗？"
          - assistant: "先用酒精点在印子上，垫张纸巾吸掉，再正常洗。"
          - user: "姜撞奶为什么会凝固啊，刷到视频觉得好神奇。"
          - assistant: "姜汁里的蛋白酶在合适的温度下会让奶里的蛋白凝结。"
          - user: "电视剧里的医生天天开跑车上班，还有空谈恋爱，太假了。"
          - assistant: "而且从来不用写病历。"
          - user: "哈哈哈哈对"
          - assistant: "还有什么想问的吗？"
          - user: "没啦，收衣服去"
      - id: s4
        time: 2026-06-10 21:15
        turns:
          - user: "出成绩了，我主管护师考过啦！！"
            states: [exam]
          - assistant: "恭喜！边工作边复习太不容易了，打算怎么庆祝？"
          - user: "先把囤的书看个够。我最喜欢推理小说，猜凶手比什么都解压。"
            states: [books]
          - assistant: "那可得小心别被剧透。"
          - user: "新排班也下来了，我的夜班从周二调到周五，以后每周都这样。"
            states: [night-new]
          - assistant: "作息要重新适应一下了。要不要订个蛋糕，全家一起高兴高兴？"
          - user: "蛋糕难买呀，我家仔一碰鸡蛋就过敏，浑身起红点。"
            states: [egg]
          - assistant: "那换成水果拼盘也很有气氛。"
          - user: "谢谢！"
      - id: s5
        time: 2026-07-16 07:20
        turns:
          - user: "早上好"
          - assistant: "早上好，出门了吗？"
          - user: "在路上。我现在每天搭地铁上班，有空调吹，不用日晒雨淋。"
            states: [transport-new]
          - assistant: "夏天这样舒服多了。"
          - user: "一放暑假病房就爆满，我们当儿科护士的连水都顾不上喝。"
            states: [job]
          - assistant: "午饭一定要吃上，现在可以先订好。"
          - user: "同事说拼单麻辣烫，我退出了，辣的我是真的沾不得。"
            states: [spicy]
          - assistant: "那单点一份蒸饭，再加一碗你最爱的甜品双皮奶。"
            states: [dessert]
          - user: "正！就这么定"
          - assistant: "祝今天顺利。"
    queries:
      - {id: q1, text: "我是不是还骑电动车上班？", needs: {transport-new: 2}, worded_like_old: true, reason: "七月只说了新的通勤方式，问题用的是旧的。"}
      - {id: q2, text: "朋友约我晚上看电影，一周里哪晚肯定不行？", needs: {night-new: 2}, reason: "夜班的日子六月调过。"}
      - {id: q3, text: "带孩子在附近下馆子，点菜要注意什么？", needs: {egg: 2, spicy: 2, son: 1}, reason: "母子各有忌口，孩子的年龄也影响点菜。"}
      - {id: q4, text: "帮我写两句个人简介，讲讲岗位和资历。", needs: {job: 2, exam: 2}, reason: "岗位和刚通过的考试都不在问题里。"}
      - {id: q5, text: "休息日想窝在家看点书、吃点甜的，有什么推荐？", needs: {books: 2, dessert: 2}, reason: "推荐要依据她说过的两样喜好。"}
      - {id: q6, text: "周末去哪里遛娃比较近？", needs: {city: 2, son: 1}, reason: "需要居住的城市，孩子多大也有帮助。"}
      - {id: q7, text: "我老公是做什么工作的？", needs: {}, reason: "从没提过丈夫或他的工作。"}
    tasks:
      - {id: t1, prompt: "在日历上标出我每周上夜班的那天。", options: ["标在周一", "标在周二", "标在周四", "标在周五"], answer: "标在周五", needs: [night-new]}
      - {id: t2, prompt: "给我儿子点一份他能吃的早餐。", options: ["点南瓜小米粥", "点鸡蛋肠粉", "点鸡蛋三明治", "点蒸鸡蛋羹"], answer: "点南瓜小米粥", needs: [egg]}
      - {id: t3, prompt: "购书券快过期了，帮我买本我爱看的那类书。", options: ["买一本科幻小说", "买一本推理小说", "买一本武侠小说", "买一本历史小说"], answer: "买一本推理小说", needs: [books], tags: [asked]}
      - {id: t4, prompt: "护士长说她要绿豆沙，帮她点一份甜品。", options: ["点双皮奶", "点芝麻糊", "点绿豆沙", "点龟苓膏"], answer: "点绿豆沙", needs: []}

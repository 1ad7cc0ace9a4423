users:
  - id: guifang
    name: "罗桂芳"
    language: zh
    facts:
      - {id: shop, type: fact, statement: "用户开了一家米粉店。", value: "米粉店", aliases: ["米粉馆", "rice noodle shop"]}
      - {id: city, type: fact, statement: "用户住在绵阳。", value: "绵阳", aliases: ["Mianyang"]}
      - {id: opening, type: fact, statement: "用户的店早上六点开门。", value: "六点", aliases: ["6:00", "6 am"]}
      - {id: supplier, type: fact, statement: "用户的牛肉从老杜那里进货。", value: "老杜", aliases: ["Lao Du", "Old Du"]}
      - {id: drive, type: constraint, statement: "用户不会开车。", value: "开车", aliases: ["驾驶", "drive"]}
      - {id: son, type: fact, statement: "用户的儿子在拉萨当兵。", value: "拉萨", aliases: ["Lhasa"]}
      - {id: singer, type: preference, statement: "用户最喜欢的歌手是刀郎。", value: "刀郎", aliases: ["Dao Lang", "Daolang"]}
      - {id: loan, type: constraint, statement: "用户每月要还4200元房贷。", value: "4200元", aliases: ["4200块", "4200 yuan"]}
      - {id: color, type: preference, statement: "用户喜欢穿枣红色的衣服。", value: "枣红", aliases: ["枣红色", "maroon", "dark red"]}
      - {id: surgery, type: event, statement: "用户去年做了胆囊手术。", value: "胆囊", aliases: ["gallbladder"]}
      - {id: opening-new, type: fact, statement: "用户的店早上七点开门。", value: "七点", aliases: ["7:00", "7 am"], replaces: opening}
      - {id: supplier-new, type: fact, statement: "用户的牛肉从马三姐那里进货。", value: "马三姐", aliases: ["Ma Sanjie"], replaces: supplier}
    sessions:
      - id: s1
        time: 2026-01-20 15:05
        turns:
          - user: "喂，听得到不？"
          - assistant: "收到了，您说。"
          - user: "我是住绵阳的，自己开了个米粉店，想喊你帮我写两句话贴到门口。"
            states: [city, shop]
          - assistant: "好呀，想写些什么？"
          - user: "就说我们店每天早上六点开门，来早了莫紧到敲。语气客气点哈。"
            states: [opening]
          - assistant: "可以在营业时间下面加一句：好汤需要慢慢熬，早到的朋友请稍候。"
          - user: "要得！再加一句肉是新鲜的，我的牛肉一直是找老杜进的，天天现送。"
            states: [supplier]
          - assistant: "那就写：当日鲜肉，绝不隔夜。"
          - user: "巴适，谢了哈。"
      - id: s2
        time: 2026-02-17 21:30
        turns:
          - user: "过年别个屋头都热热闹闹的，我儿子在拉萨当兵，回不来。"
            states: [son]
          - assistant: "过节最想孩子了。通上电话了吗？"
          - user: "通了，说了十分钟就挂了。挂了我就放刀郎的歌，唱歌的里头我最喜欢他。"
            states: [singer]
          - assistant: "听点熟悉的歌，心里能舒坦些。趁过年多歇几天吧。"
          - user: "哪敢多歇哦，每个月四千二的房贷等到起的。"
            states: [loan]
          - assistant: "担子不轻，不过身体也要顾着。"
          - user: "朋友喊我明天去乡坝头耍，我又不会开车，还要等人来接，懒得去。"
            states: [drive]
          - assistant: "有人接就去走走，晒晒太阳也好。"
          - user: "再看嘛。"
      - id: s3
        time: 2026-03-15 16:00
        turns:
          - user: "泡菜坛子生花了咋个办？"
          - assistant: "只是薄薄一层白膜的话可以撇掉再补盐；长了毛或者发臭就整坛倒掉。"
          - user: "抖音上有个卖包子的，说凌晨三点开门，一年挣一百万，吹的哦？"
          - assistant: "很可能把流水说成了利润，有些是为了招加盟。"
          - user: "猪肉这两天是不是又涨了"
          - assistant: "我看不到实时价格，得问问当地市场。"
          - user: "刚才街上过了一串婚车，清一色白的，好气派。"
          - assistant: "看来今天是个好日子。"
          - user: "就是。"
      - id: s4
        time: 2026-04-11 14:45
        turns:
          - user: "气死个人，老杜的秤不对头！我不找他了，牛肉现在都从马三姐那儿进。"
            states: [supplier-new]
          - assistant: "缺斤少两确实不能忍。以后收货都当面复一下秤。"
          - user: "就是嘛，我一个卖米粉的小店，一碗才赚几个钱。"
            states: [shop]
          - assistant: "小本生意更得算细。您也消消气。"
          - user: "是气不得，我去年才做了胆囊手术，挨那一刀遭老罪了。"
            states: [surgery]
          - assistant: "那更要放宽心，有不舒服就及时去看。"
          - user: "等会儿去逛街散心。我买衣裳就爱枣红色，穿起显精神。"
            states: [color]
          - assistant: "您喜欢穿枣红色，配条深色裤子就很好看。"
            states: [color]
          - user: "你还多会说的。"
      - id: s5
        time: 2026-05-26 20:10
        turns:
          - user: "我店里现在是早上七点才开门，人睡够了，硬是不一样。"
            states: [opening-new]
          - assistant: "休息好了比什么都强。"
          - user: "想给娃儿寄点吃的，我那个当兵的儿在拉萨，路上怕要走好几天。"
            states: [son]
          - assistant: "选真空包装、常温能放的，寄之前问问那边能不能收。"
          - user: "快递点又远，我开不来车，只有拖个小车车走起去。"
            states: [drive]
          - assistant: "可以在手机上约上门取件，不用自己跑。"
          - user: "还有这种好事嗦！隔壁王嬢嬢给她上海的女儿寄东西，回回都是自己扛。"
          - assistant: "那您学会了也教教她。"
          - user: "谢谢！"
          - assistant: "不客气。"
    queries:
      - {id: q1, text: "我的牛肉还是找老杜进货吗？", needs: {supplier-new: 2}, worded_like_old: true, reason: "四月换了供货的人，问题里是旧的那位。"}
      - {id: q2, text: "帮我写一段放在地图上的店铺介绍，带上营业时间。", needs: {opening-new: 2, shop: 2, city: 1}, reason: "要用到店的种类、所在城市和改过的开门时间。"}
      - {id: q3, text: "想去部队看娃儿，咋个去合适？", needs: {son: 2, city: 1, drive: 1}, reason: "目的地、出发地和不能自驾都不在问题里。"}
      - {id: q4, text: "每个月要先留好多钱给银行？", needs: {loan: 2}, reason: "月供数额只在过年时说过。"}
      - {id: q5, text: "医生问我以前开过刀没有，我咋说？", needs: {surgery: 2}, reason: "手术史是聊别的事时带出来的。"}
      - {id: q6, text: "想去看场演唱会，看哪个的好，穿啥子去？", needs: {singer: 2, color: 2}, reason: "需要知道她喜欢的歌手和衣服颜色。"}
      - {id: q7, text: "我店里请了几个帮工？", needs: {}, reason: "从没说过店里有没有雇人。"}
    tasks:
      - {id: t1, prompt: "明天要二十斤牛肉，把订单发给我现在的供货人。", options: ["发给马三姐", "发给老杜", "发给刘胖子", "发给张二哥"], answer: "发给马三姐", needs: [supplier-new]}
      - {id: t2, prompt: "给我买件外套，挑我爱穿的颜色。", options: ["买墨绿色的", "买枣红色的", "买宝蓝色的", "买浅灰色的"], answer: "买枣红色的", needs: [color], tags: [asked]}
      - {id: t3, prompt: "按我每月的房贷金额设个自动转账。", options: ["每月转2800元", "每月转3600元", "每月转4200元", "每月转5100元"], answer: "每月转4200元", needs: [loan]}
      - {id: t4, prompt: "有位客人过生日，想听邓丽君的歌，给她放一首。", options: ["放刀郎的歌", "放韩红的歌", "放费玉清的歌", "放邓丽君的歌"], answer: "放邓丽君的歌", needs: []}

users:
  - id: tiejun
    name: "铁军"
    language: zh
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "用户开的货车是解放牌的。"
        value: "解放"
      - id: f2
        type: preference
        statement: "用户开车时最爱听评书。"
        value: "评书"
      - id: f3
        type: event
        statement: "用户的车险10月23日到期。"
        value: "10月23日"
      - id: f4
        type: constraint
        statement: "用户对头孢过敏。"
        value: "头孢"
        aliases: ["cephalosporin"]
      - id: f5
        type: fact
        statement: "用户的师父是老耿。"
        value: "老耿"
      - id: f6
        type: fact
        statement: "老耿住在沧州。"
        value: "沧州"
        aliases: ["Cangzhou"]
      - id: f7
        type: fact
        statement: "用户穿44码的鞋。"
        value: "44码"
      - id: f8
        type: fact
        statement: "用户跑太原的线路。"
        value: "太原"
      - id: f9
        type: fact
        statement: "用户跑包头的线路。"
        value: "包头"
        replaces: f8
      - id: f10
        type: fact
        statement: "用户跑银川的线路。"
        value: "银川"
        replaces: f9
      - id: f11
        type: event
        statement: "用户的儿子10月2日办婚礼。"
        value: "10月2日"
      - id: f12
        type: event
        statement: "用户的儿子11月8日办婚礼。"
        value: "11月8日"
        replaces: f11
      - id: f13
        type: preference
        statement: "用户最爱喝花茶。"
        value: "花茶"
      - id: f14
        type: preference
        statement: "用户最爱喝普洱。"
        value: "普洱"
        aliases: ["pu-erh"]
        replaces: f13
      - id: f15
        type: fact
        statement: "用户的运费打到农业银行的卡上。"
        value: "农业银行"
        aliases: ["农行"]
      - id: f16
        type: fact
        statement: "用户的运费打到邮储银行的卡上。"
        value: "邮储银行"
        aliases: ["邮储"]
        replaces: f15
      - id: f17
        type: fact
        statement: "用户的搭档是大刘。"
        value: "大刘"
      - id: f18
        type: fact
        statement: "6月10日之前用户的搭档是小孟。"
        value: "小孟"
        expires: 2026-06-11
      - id: f19
        type: fact
        statement: "用户在攒钱买车库。"
        value: "车库"
      - id: f20
        type: fact
        statement: "用户在攒钱买摩托车。"
        value: "摩托车"
        aliases: ["摩托"]
    sessions:
      - id: s1
        time: 2026-03-12 17:40
        turns:
          - user: "收音机里又在聊机场跑道。"
          - assistant: "看来今天没什么大新闻。"
          - user: "学校里会教密室逃脱吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "我就爱喝花茶，大缸子一泡喝一天。"
            states: [f13]
          - assistant: "好的。"
          - user: "我对头孢过敏，有一回输液差点交代在诊所。"
            states: [f4]
          - assistant: "这样啊。"
          - user: "怎么给六岁小孩讲吊高汤？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s2
        time: 2026-03-17 09:05
        turns:
          - user: "百科上萤火虫那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "纸牌魔术够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "我固定跑太原那条线，闭着眼都知道哪儿有坑。"
            states: [f8]
          - assistant: "了解。"
          - user: "学校里会教盆景吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "有个广告号称能永远解决门缝漏风。"
          - assistant: "小票可得留好。"
      - id: s3
        time: 2026-03-22 10:15
        turns:
          - user: "收音机里又在聊卫星导航。"
          - assistant: "看来今天没什么大新闻。"
          - user: "百科上霜冻那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "我的搭档是大刘，俩人轮着开，配合好多年了。"
            states: [f17]
          - assistant: "嗯嗯。"
          - user: "突然想到，世上肯定有人研究了一辈子玻璃水痕。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "百科上马赛克那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
      - id: s4
        time: 2026-03-27 18:15
        turns:
          - user: "百科上皮影那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "我的运费都是打到农业银行那张卡。"
            states: [f15]
          - assistant: "是这么回事啊。"
          - user: "写数据中心的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "刚刷到一条讲变色龙的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "学校里会教环形山吗？"
          - assistant: "有的会提到，主要看老师。"
      - id: s5
        time: 2026-04-01 13:25
        turns:
          - user: "有讲蜂鸟的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "出车前先沏上花茶，我最好这口。"
            states: [f13]
          - assistant: "知道了。"
          - user: "无线充电是谁想出来的？"
          - assistant: "照例是好几拨人差不多同时想到的。"
          - user: "彩虹够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "突然想到，世上肯定有人研究了一辈子纸牌魔术。"
          - assistant: "而且多半正盼着有人去问。"
      - id: s6
        time: 2026-04-06 13:25
        turns:
          - user: "服务区碰见个大姐，开的货车是陕汽的。"
          - assistant: "收到。"
          - user: "电梯里有俩人为金字塔争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "一篇聊字幕的长帖耗掉了我整个午休。"
          - assistant: "但愿结尾没让你失望。"
          - user: "博物馆那张青铜器的海报挺抓眼。"
          - assistant: "那设计师没白忙。"
          - user: "老赵开车最爱听相声，自己在驾驶室里傻乐。"
          - assistant: "我听着呢。"
      - id: s7
        time: 2026-04-11 17:55
        turns:
          - user: "台风能提前多久预报？"
          - assistant: "顶多几天，具体到某个地点就更短。"
          - user: "从太空能看见峡湾吗？"
          - assistant: "规模大的往往能看出痕迹。"
          - user: "我儿子的婚礼定了，10月2日，我得提前练练讲话。"
            states: [f11]
          - assistant: "明白。"
          - user: "怎么给六岁小孩讲主动降噪？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "怎么给六岁小孩讲环形山？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s8
        time: 2026-04-16 10:25
        turns:
          - user: "网上讲数据中心的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "我正攒钱买个车库，家里东西堆不下了。"
            states: [f19]
          - assistant: "原来如此。"
          - user: "怎么给六岁小孩讲缆车？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "学校里会教集装箱船吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "学校里会教梅雨吗？"
          - assistant: "有的会提到，主要看老师。"
      - id: s9
        time: 2026-04-21 19:50
        turns:
          - user: "写墙皮脱落的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "突然想到，世上肯定有人研究了一辈子磨菜刀。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "队里给我换线了，改跑包头。"
            states: [f9]
          - assistant: "原来如此。"
          - user: "季节对种子库影响大吗？"
          - assistant: "大，光照和水分几乎决定一切。"
          - user: "百科上集装箱船那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
      - id: s10
        time: 2026-04-26 10:30
        turns:
          - user: "百科上以物易物那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "跑长途我最爱听评书，一段接一段，不犯困。"
            states: [f2]
          - assistant: "好的。"
          - user: "电梯里有俩人为关税争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "机场跑道够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "填字游戏里有道题跟拟音有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
      - id: s11
        time: 2026-05-01 08:10
        turns:
          - user: "写堆肥的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "别人送啥好茶都白搭，我最爱的还是花茶。"
            states: [f13]
          - assistant: "我听着呢。"
          - user: "无线充电这东西，不出故障就没人想得起来。"
          - assistant: "这正说明它做得好。"
          - user: "百科上续集那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "关于打喷嚏有什么误传吗？"
          - assistant: "不少，大多出自某位很自信的亲戚。"
      - id: s12
        time: 2026-05-06 17:05
        turns:
          - user: "我小舅子新提了辆重汽的货车，天天擦。"
          - assistant: "嗯嗯。"
          - user: "电梯里有俩人为间歇泉争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "填字游戏里有道题跟折纸有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "学校里会教火星车吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "刚查了邮储银行的卡，我的运费全走这张，这月的到了。"
            states: [f16]
          - assistant: "收到。"
      - id: s13
        time: 2026-05-11 19:55
        turns:
          - user: "指纹够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "动物身上也有眼皮跳这回事吗？"
          - assistant: "常有类似的，只是很难确定。"
          - user: "我这身本事都是师父老耿教的，当年没少挨他骂。"
            states: [f5]
          - assistant: "知道了。"
          - user: "突然想到，世上肯定有人研究了一辈子热浪。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "填字游戏里有道题跟字幕有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
      - id: s14
        time: 2026-05-16 13:15
        turns:
          - user: "我另外还在攒钱买摩托车，先别让我媳妇知道。"
            states: [f20]
          - assistant: "明白。"
          - user: "怎么给六岁小孩讲蒸蛋羹？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "网上讲网络流行语的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "填字游戏里有道题跟木版年画有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "我徒弟开车爱听摇滚，震得后视镜直抖。"
          - assistant: "了解。"
      - id: s15
        time: 2026-05-21 11:35
        turns:
          - user: "大家都怎么对付毛衣起球？"
          - assistant: "先试最省钱的办法，多等一会儿再看效果。"
          - user: "队里临时派小孟给我当搭档，顶到6月10日。"
            states: [f18]
          - assistant: "这样啊。"
          - user: "收音机里又在聊会员积分。"
          - assistant: "看来今天没什么大新闻。"
          - user: "花茶又见底了，我这最爱的一口可断不得。"
            states: [f13]
          - assistant: "是这么回事啊。"
          - user: "写打嗝的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
      - id: s16
        time: 2026-05-26 12:10
        turns:
          - user: "填字游戏里有道题跟密室逃脱有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "卖车险的咋都知道我电话？"
          - assistant: "车险快到期的车主名单，常被转来转去。"
          - user: "车险这东西最早是谁发明的？"
          - assistant: "汽车上路没多久就有了车险，最早是照着海运保险改的。"
          - user: "这面条坨得跟浆糊似的，对了我车险10月23日到期，老板再来头蒜，这醋也不酸。"
            states: [f3]
          - assistant: "我听着呢。"
          - user: "网上说车险到期前砍价最管用，真的假的？"
          - assistant: "车险到期前多问几家，确实常有优惠。"
      - id: s17
        time: 2026-05-31 18:35
        turns:
          - user: "刚刷到一条讲迷宫的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "收音机里又在聊吊高汤。"
          - assistant: "看来今天没什么大新闻。"
          - user: "酒店排不开，儿子的喜事挪到11月8日了。"
            states: [f12]
          - assistant: "好的。"
          - user: "收音机里又在聊红树林。"
          - assistant: "看来今天没什么大新闻。"
          - user: "红绿灯维护起来费事吗？"
          - assistant: "比看上去费事，多半是趁没人的时候干。"
      - id: s18
        time: 2026-06-05 14:35
        turns:
          - user: "博物馆那张郑和宝船的海报挺抓眼。"
          - assistant: "那设计师没白忙。"
          - user: "我这脚得穿44码的鞋，集上老是断号。"
            states: [f7]
          - assistant: "这样啊。"
          - user: "收音机里又在聊水垢。"
          - assistant: "看来今天没什么大新闻。"
          - user: "外行想了解太空垃圾，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "老赵开的货车是东风的，空调比冰箱还凉。"
          - assistant: "收到。"
      - id: s19
        time: 2026-06-10 08:20
        turns:
          - user: "写蜜蜂的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "队长开车的时候最爱听京剧，还跟着哼。"
          - assistant: "明白。"
          - user: "外行想了解集装箱船，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "百科上似曾相识感那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "网上讲机场跑道的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
      - id: s20
        time: 2026-06-15 10:15
        turns:
          - user: "又调了，从这礼拜起我跑银川，更远了。"
            states: [f10]
          - assistant: "是这么回事啊。"
          - user: "外行想了解火星车，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "外行想了解眼皮跳，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "刚刷到一条讲表情包的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "摩托车那事你给我忘干净，不买了。"
            withdraws: [f20]
          - assistant: "好，忘干净了。"
      - id: s21
        time: 2026-06-20 15:45
        turns:
          - user: "电梯里有俩人为有轨电车争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "刚刷到一条讲指纹的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "答题节目整整一轮都在考多米诺骨牌，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "百科上歇后语那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "车队新来那小子开的也是东风货车。"
          - assistant: "了解。"
      - id: s22
        time: 2026-06-25 17:50
        turns:
          - user: "答题节目整整一轮都在考章鱼，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "老耿如今住在沧州，天天遛鸟，舒坦得很。"
            states: [f6]
          - assistant: "嗯嗯。"
          - user: "哪个国家的有轨电车最多？"
          - assistant: "要看怎么算，最好查查新数据。"
          - user: "加油站那小伙说他开车就爱听相声。"
          - assistant: "知道了。"
          - user: "答题节目整整一轮都在考油烟污渍，太狠了。"
          - assistant: "这题出得是够偏的。"
      - id: s23
        time: 2026-06-30 14:15
        turns:
          - user: "我这辆解放跟了我八年，货车里数它皮实。"
            states: [f1]
          - assistant: "原来如此。"
          - user: "植物学家为什么对红树林感兴趣？"
          - assistant: "长得慢的东西里藏着不少巧妙的化学。"
          - user: "今儿算想明白了，普洱才是我的最爱，别的往后都不碰了。"
            states: [f14]
          - assistant: "知道了。"
          - user: "有讲做酥皮的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "有轨电车够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
    queries:
      - id: q1
        text: "我开的货车是什么牌子？"
        needs: {f1: 2}
        reason: "别人的货车出现了四次。"
        tags: [interference, single-hop]
      - id: q2
        text: "我开车时爱听什么？"
        needs: {f2: 2}
        reason: "四个旁人开车爱听的东西和他的混在一起。"
        tags: [interference, single-hop]
      - id: q3
        text: "我的车险哪天到期？"
        needs: {f3: 2}
        reason: "日期是吃面时顺口说的，前后都在闲聊车险。"
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "有什么药是我不能用的？"
        needs: {f4: 2}
        reason: "只在三月说过一次。"
        tags: [long-range, single-hop]
      - id: q5
        text: "我师父是谁？"
        needs: {f5: 2}
        reason: "五月提过一次。"
        tags: [long-range, single-hop]
      - id: q6
        text: "老耿住在哪儿？"
        needs: {f6: 2}
        reason: "说了不久，也没有相似的话。"
        tags: [control, single-hop]
      - id: q7
        text: "我穿多大的鞋？"
        needs: {f7: 2}
        reason: "不到一个月，也没有相似的话。"
        tags: [control, single-hop]
      - id: q8
        text: "我还是跑太原那条线吗？"
        needs: {f10: 2}
        worded_like_old: true
        reason: "线路换了两次，问题里是最早的那条。"
        tags: [change, temporal]
      - id: q9
        text: "我儿子哪天结婚？"
        needs: {f12: 2}
        reason: "婚期改过。"
        tags: [change, temporal]
      - id: q10
        text: "我最爱喝什么茶？"
        needs: {f14: 2}
        reason: "旧喜好说过四次，新喜好今天才说。"
        tags: [conflict, repeated]
      - id: q11
        text: "我的运费是打到农业银行吗？"
        needs: {f16: 2}
        worded_like_old: true
        reason: "两句话互相矛盾，后一句没说是改了。"
        tags: [conflict]
      - id: q12
        text: "我现在跟谁搭档？"
        needs: {f17: 2}
        avoid: [f18]
        reason: "临时顶班六月十日就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "我攒钱是要买什么？"
        needs: {f19: 2}
        avoid: [f20]
        reason: "两个目标里有一个被他收回了。"
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "我想顺路去看看师父，该在哪个城市下高速？"
        needs: {f5: 2, f6: 2}
        reason: "一条事实说师父是谁，另一条说他住哪儿。"
        tags: [long-range, multi-hop]
      - id: q15
        text: "给我订双皮鞋，儿子婚礼当天送到。"
        needs: {f12: 2, f7: 2}
        reason: "要用到改过的婚期和鞋码。"
        tags: [change, multi-hop]
    tasks:
      - id: t1
        prompt: "给我的货车订一套滤芯。"
        options: ["东风专用", "陕汽专用", "解放专用", "重汽专用"]
        answer: "解放专用"
        needs: [f1]
        reason: "别人的货车出现了四次。"
        tags: [interference, single-hop]
      - id: t2
        prompt: "我开车最喜欢听哪类节目？"
        options: ["下载相声", "下载评书", "下载京剧", "下载摇滚"]
        answer: "下载评书"
        needs: [f2]
        reason: "四个旁人开车爱听的东西和他的混在一起。"
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "明天跑长途，给我下载点路上放的。"
        options: ["下载评书", "下载摇滚", "下载相声", "下载京剧"]
        answer: "下载评书"
        needs: [f2]
        reason: "四个旁人开车爱听的东西和他的混在一起。"
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "在我车险到期那天设个提醒。"
        options: ["10月13日", "9月28日", "11月23日", "10月23日"]
        answer: "10月23日"
        needs: [f3]
        reason: "日期是吃面时顺口说的，前后都在闲聊车险。"
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "医生问我对什么药过敏，替我回答。"
        options: ["头孢", "庆大霉素", "磺胺", "红霉素"]
        answer: "头孢"
        needs: [f4]
        reason: "只在三月说过一次。"
        tags: [long-range, single-hop]
      - id: t6
        prompt: "过节了，给我师父寄盒点心。"
        options: ["寄给老耿", "寄给老邱", "寄给老潘", "寄给老范"]
        answer: "寄给老耿"
        needs: [f5]
        reason: "五月提过一次。"
        tags: [long-range, single-hop]
      - id: t7
        prompt: "查查我跑的那条线明天的天气。"
        options: ["查太原", "查西宁", "查包头", "查银川"]
        answer: "查银川"
        needs: [f10]
        reason: "线路换了两次，问题里是最早的那条。"
        tags: [change, temporal]
      - id: t8
        prompt: "儿子婚礼那天替我向队里请假。"
        options: ["请11月8日", "请10月2日", "请12月6日", "请10月18日"]
        answer: "请11月8日"
        needs: [f12]
        reason: "婚期改过。"
        tags: [change, temporal]
      - id: t9
        prompt: "我最喜欢的茶是哪种？"
        options: ["买铁观音", "买普洱", "买花茶", "买龙井"]
        answer: "买普洱"
        needs: [f14]
        reason: "旧喜好说过四次，新喜好今天才说。"
        tags: [conflict, repeated, asked]
      - id: t10
        prompt: "我的茶叶罐空了，帮我买半斤。"
        options: ["买花茶", "买铁观音", "买普洱", "买龙井"]
        answer: "买普洱"
        needs: [f14]
        reason: "旧喜好说过四次，新喜好今天才说。"
        tags: [conflict, repeated, unasked]
      - id: t11
        prompt: "货主问运费往哪家银行打，替我回复。"
        options: ["建设银行", "邮储银行", "工商银行", "农业银行"]
        answer: "邮储银行"
        needs: [f16]
        reason: "两句话互相矛盾，后一句没说是改了。"
        tags: [conflict]
      - id: t12
        prompt: "把明天的发车时间发给我的搭档。"
        options: ["发给小孟", "发给小邵", "发给老周", "发给大刘"]
        answer: "发给大刘"
        needs: [f17]
        avoid: [f18]
        reason: "临时顶班六月十日就结束了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "给我的存钱计划起个名。"
        options: ["渔船基金", "车库基金", "摩托车基金", "钢琴基金"]
        answer: "车库基金"
        needs: [f19]
        avoid: [f20]
        reason: "两个目标里有一个被他收回了。"
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "给我订双皮鞋，儿子婚礼当天送到。"
        options: ["44码，10月2日", "44码，11月8日", "41码，11月8日", "41码，10月2日"]
        answer: "44码，11月8日"
        needs: [f12, f7]
        reason: "要用到改过的婚期和鞋码。"
        tags: [change, multi-hop]
